// What a caller knows of a system beyond its matrix, by name. A name may start with parts, as options' names do.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "amg/setup/hints.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

constexpr int most_near_null_vectors = 16, most_components = 64;

struct Labels {
  int count = 0;  // over all ranks
  Array<Index> of_rows;
};
using SharedMatrix = std::shared_ptr<const ParCsr>;

class Inputs {
 public:
  using Value = std::variant<TallMatrix, Labels, SharedMatrix>;
  using Map = std::map<std::string, Value, std::less<>>;

  void set(std::string_view name, Value value) { values_[std::string(name)] = std::move(value); }
  void erase(std::string_view name) { values_.erase(std::string(name)); }

  // Null if there is none.
  template <class T>
  const T* find(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? nullptr : std::get_if<T>(&found->second);
  }
  bool has(std::string_view name) const { return values_.count(name) > 0; }
  const Map& all() const { return values_; }

  // The `defaults`, and before them those under the part's name.
  Inputs of_part(std::string_view part, Inputs defaults = {}) const;
  // Those that AMG reads.
  Hints hints() const;

 private:
  Map values_;
};

// The functions below are collective.

// Each checks the name and the values, and changes nothing if it throws. No vector, or a null matrix, undoes an input.
// The vectors are copied.
void set_vectors(Context& context, Inputs& inputs, std::string_view name, const std::vector<Array<double>>& vectors);
void set_matrix(Inputs& inputs, std::string_view name, SharedMatrix matrix);
// These keep the arrays that they are given.
void set_coordinates(Context& context, Inputs& inputs, int dimensions, const Array<double>& coordinates);
void set_components(Context& context, Inputs& inputs, std::string_view name, const Array<Index>& components);

// Deals the hints as a matrix's rows are dealt, where they have the right size over all ranks.
void deal_hints(Context& context, Inputs& inputs, const Partition& rows, int unknowns_per_node);
// Throws unless the hints fit a matrix with these rows.
void check_hints(Context& context, const Hints& hints, const Partition& rows, int unknowns_per_node);

// An input with its rows dealt as `rows` are. Throws if it is missing, or has not one row for each of `what`.
JoinedCsr matrix_input(Context& context, const Inputs& inputs, const char* name, const Partition& rows,
                       const char* what);
TallMatrix vectors_input(Context& context, const Inputs& inputs, const char* name, const Partition& rows,
                         const char* what);

}  // namespace cairn
