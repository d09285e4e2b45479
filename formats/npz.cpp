#include "formats/npz.hpp"

#include <cmath>
#include <utility>

#include "formats/npy.hpp"
#include "io/word_reader.hpp"

namespace formats {
namespace {

using Arrays = std::map<std::string, NpyArray>;

// Takes its arrays out of the file's.
class SciPyMatrix {
 public:
  SciPyMatrix(const std::string& path, Arrays& arrays) : path_(path), arrays_(arrays), data_(take("data")) {}

  Variable build() {
    const std::string format = take("format").text;
    const NpyArray shape = take("shape");
    if (!data_.fault.empty()) return Unusable{data_.fault};
    require(!data_.shape.empty());
    a_.rows = whole(shape, 0);
    a_.columns = whole(shape, 1);
    require(a_.rows >= 0 && a_.columns >= 0);
    if (format == "csr" || format == "csc" || format == "bsr") {
      add_compressed(format == "csc");
    } else if (format == "coo") {
      add_coordinates();
    } else if (format == "dia") {
      add_diagonals();
    } else {
      return Unusable{"has the sparse format " + cairn::quote(format) + "; convert it with tocsr()"};
    }
    return std::move(a_);
  }

 private:
  void require(bool sound) const {
    if (!sound) refuse(path_, " holds a SciPy sparse matrix whose arrays do not fit together");
  }

  NpyArray take(const char* name) {
    auto node = arrays_.extract(name);
    require(!node.empty());
    return std::move(node.mapped());
  }

  static Index length(const NpyArray& array) { return static_cast<Index>(array.values.size()); }

  Index whole(const NpyArray& array, Index k) const {
    require(k < length(array) && std::abs(array.values[k]) < 1e12 && array.values[k] == std::floor(array.values[k]));
    return static_cast<Index>(array.values[k]);
  }

  void add(Index row, Index column, Index k) {
    require(row >= 0 && row < a_.rows && column >= 0 && column < a_.columns && k < length(data_));
    a_.add(row, column, data_.values[k]);
  }

  void add_compressed(bool by_columns) {
    const NpyArray offsets = take("indptr"), indices = take("indices");
    const bool blocks = data_.shape.size() == 3 && !data_.values.empty();
    const Index height = blocks ? data_.shape[1] : 1, width = blocks ? data_.shape[2] : 1;
    require(whole(offsets, 0) == 0 && (length(offsets) - 1) * height == (by_columns ? a_.columns : a_.rows));
    for (Index outer = 0; outer + 1 < length(offsets); ++outer) {
      const Index begin = whole(offsets, outer), end = whole(offsets, outer + 1);
      require(begin <= end);
      for (Index block = begin; block < end; ++block) {
        const Index inner = whole(indices, block);
        require(std::abs(inner) <= (by_columns ? a_.rows : a_.columns) / width);
        for (Index k = 0; k < height * width; ++k) {
          const Index i = outer * height + k / width, j = inner * width + k % width;
          add(by_columns ? j : i, by_columns ? i : j, block * height * width + k);
        }
      }
    }
  }

  void add_coordinates() {
    const NpyArray rows = take("row"), columns = take("col");
    require(length(rows) == length(data_) && length(columns) == length(data_));
    for (Index k = 0; k < length(data_); ++k) add(whole(rows, k), whole(columns, k), k);
  }

  // A diagonal is indexed by column, and padded where it leaves the matrix.
  void add_diagonals() {
    const NpyArray offsets = take("offsets");
    require(data_.shape.size() == 2);
    for (Index k = 0; k < length(data_); ++k) {
      const Index column = k % data_.shape[1], row = column - whole(offsets, k / data_.shape[1]);
      if (row >= 0 && row < a_.rows && column < a_.columns && data_.values[k] != 0) add(row, column, k);
    }
  }

  const std::string& path_;
  Arrays& arrays_;
  NpyArray data_;
  Sparse a_;
};

}  // namespace

Variables parse_npz(const std::string& path, Members members) {
  Arrays arrays;
  for (auto& [name, bytes] : members) {
    if (bytes.rfind(npy_magic, 0) != 0) continue;
    arrays[name.substr(0, name.rfind(".npy"))] =
        parse_npy(std::exchange(bytes, {}), cairn::quote(name) + " in " + path);
  }
  if (arrays.empty()) refuse(path, " is a zip file with no NumPy array; unpack it, or save a spreadsheet as CSV");

  Variables variables;
  if (arrays.count("format") > 0 && arrays.count("data") > 0) {
    variables["A"] = SciPyMatrix(path, arrays).build();
    arrays.erase("_is_array");
  } else if (arrays.count("indptr") > 0) {
    variables["A"] = Unusable{"does not say whether it is CSR or CSC; save it with scipy.sparse.save_npz"};
  }
  for (const auto& [name, array] : arrays) variables.emplace(name, as_variable(array));
  return variables;
}

}  // namespace formats
