// Owns a matrix in the layout of slice.hpp.
#pragma once

#include <optional>

#include "device/launch.hpp"
#include "sparse/csr.hpp"
#include "sparse/sliced/diagonals.hpp"
#include "sparse/sliced/sliced_view.hpp"

namespace cairn {

template <class Real, class Content>
class Sliced {
 public:
  Sliced() = default;
  // The lanes for a row are chosen from the matrix unless `parts_log2` says.
  Sliced(Context& context, const Csr& matrix, Packing packing, std::optional<int> parts_log2 = {});

  // Takes the values of `matrix`. If that has the very columns of the former, no slice is measured again.
  void assign(Context& context, const Csr& matrix, Packing packing);

  // The same slices, which it shares, for products with doubles.
  Sliced<double, Content> for_doubles() const;

  SlicedView<Real, Content> view() const {
    return {slices_, words_, bases_, parts_log2_, of_floats_, remainders_, diagonals_.view()};
  }
  Shape shape() const { return {1 << parts_log2_}; }
  double bytes() const {
    return static_cast<double>(slices_.bytes() + words_.bytes() + bases_.bytes() + diagonals_.bytes());
  }
  bool keeps_remainders() const { return keeps_remainders_; }
  double bytes_of_remainders() const {
    return static_cast<double>(remainders_.bytes() + diagonals_.bytes_of_remainders());
  }

 private:
  template <class, class>
  friend class Sliced;

  static constexpr int wide_lines = SlicedView<Real, Content>::wide_lines;

  Count measure(Context& context, const Csr& matrix, bool may_narrow, Array<Index>& lines);
  bool pack_by_nodes(Context& context, const Csr& matrix, double scale);
  Array<Count> fill_by_nodes(Context& context, const Csr& matrix, double scale, const Index* first_lines);
  void pack(Context& context, const Csr& matrix, bool may_narrow, double scale, bool may_add_parts);
  void fill(Context& context, const Csr& matrix, double scale, const Index* first_lines);

  Diagonals diagonals_;
  Array<Slice> slices_;
  Array<std::uint32_t> words_;
  Array<Index> bases_;
  Array<std::int16_t> remainders_;
  int parts_log2_ = 0;
  bool by_nodes_ = false, keeps_remainders_ = false, of_floats_ = false;
  Array<Index>::Identity columns_;
};

}  // namespace cairn
