// The option table. Validation, the command's help and the reference page all come from it.
#include "utilities/options.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <limits>
#include <numeric>
#include <type_traits>
#include <utility>

#include "utilities/error.hpp"

namespace cairn {
namespace {

// A domain is the set of an option's values, with their spelling. It has type(), range(), print(value) and
// parse(text, value), which returns false, and leaves `value` alone, for text outside the domain.

enum class End { closed, open };

template <class Number>
struct Interval {
  Number low;
  Number high = std::numeric_limits<Number>::max();
  End low_end = End::closed;
  End high_end = End::closed;

  static std::string type() { return std::is_integral_v<Number> ? "integer" : "real"; }

  std::string range() const {
    if (high == std::numeric_limits<Number>::max()) return print(low) + " or more";
    if (low_end == End::closed && high_end == End::closed) return print(low) + " to " + print(high);
    return (low_end == End::open ? "above " : "at least ") + print(low) +
           (high_end == End::open ? " and below " : " and at most ") + print(high);
  }

  // The shortest text that reads back as the same number.
  static std::string print(Number value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
  }

  bool parse(std::string_view text, Number& value) const {
    Number number{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc{} || end != text.data() + text.size() || !holds(number)) return false;
    value = number;
    return true;
  }

  // False for NaN.
  bool holds(Number number) const {
    return (low_end == End::open ? number > low : number >= low) &&
           (high_end == End::open ? number < high : number <= high);
  }
};
using Integers = Interval<int>;
using Reals = Interval<double>;

// One word for each value of an enumeration or a bool, in the order of the values.
struct Words {
  std::vector<std::string> words;

  Words(std::initializer_list<const char*> list) : words(list.begin(), list.end()) {}

  static std::string type() { return "choice"; }

  std::string range() const {
    std::string list = words.front();
    for (std::size_t i = 1; i < words.size(); ++i) list += (i + 1 < words.size() ? ", " : " or ") + words[i];
    return list;
  }

  template <class Choice>
  std::string print(Choice value) const {
    return words.at(static_cast<std::size_t>(value));
  }

  template <class Choice>
  bool parse(std::string_view text, Choice& value) const {
    const auto word = std::find(words.begin(), words.end(), text);
    if (word == words.end()) return false;
    value = static_cast<Choice>(word - words.begin());
    return true;
  }
};

template <class Number>
struct AutoOr {
  Interval<Number> numbers;

  explicit AutoOr(Interval<Number> interval) : numbers(interval) {}

  std::string type() const { return numbers.type(); }
  std::string range() const { return "auto, or " + numbers.range(); }
  std::string print(std::optional<Number> value) const { return value ? numbers.print(*value) : "auto"; }

  bool parse(std::string_view text, std::optional<Number>& value) const {
    if (text == "auto") {
      value.reset();
      return true;
    }
    Number number{};
    if (!numbers.parse(text, number)) return false;
    value = number;
    return true;
  }
};

struct Option {
  std::function<bool(Options&, std::string_view)> parse;
  std::function<std::string(const Options&)> print;
  OptionDescription description;

  template <class Field, class Domain>
  Option(const char* name, Field Options::*field, const Domain& domain, const char* help)
      : parse([=](Options& options, std::string_view text) { return domain.parse(text, options.*field); }),
        print([=](const Options& options) { return domain.print(options.*field); }),
        description{name, domain.type(), domain.range(), print(Options{}), help} {}
};

const std::vector<Option>& table() {
  static const std::vector<Option> options = {
      {"krylov", &Options::krylov, Words{"auto", "cg", "gmres"},
       "The Krylov method; auto takes CG for a symmetric matrix, else GMRES."},
      {"tolerance", &Options::tolerance, Reals{0, 1, End::open, End::open},
       "The true relative residual at which a solve ends."},
      {"max_iterations", &Options::max_iterations, Integers{0}, "The iterations after which a solve gives up."},
      {"restart", &Options::restart, Integers{1, 200}, "The iterations between restarts of GMRES."},

      {"unknowns_per_node", &Options::unknowns_per_node, Integers{1, 64},
       "For a system, the interleaved unknowns of one node; each is coarsened apart from the others."},
      {"components", &Options::components, Words{"auto", "coupled", "separate"},
       "Whether a system's preconditioner keeps the entries between different unknowns, or leaves them out."},
      {"strength_threshold", &Options::strength_threshold, AutoOr(Reals{0, 1}),
       "A connection is strong if it reaches this fraction of its row's strongest."},
      {"max_row_sum", &Options::max_row_sum, Reals{0, 1},
       "A row whose sum exceeds this fraction of its diagonal has no strong connection; 1 turns the rule off."},
      {"interpolation", &Options::interpolation, Words{"extended_i", "direct"},
       "How fine points take their values from coarse points."},
      {"aggressive_levels", &Options::aggressive_levels, AutoOr(Integers{0, 25}),
       "How many of the finest levels are coarsened aggressively."},
      {"aggressive_interpolation", &Options::aggressive_interpolation, Words{"auto", "two_stage", "multipass"},
       "How fine points take their values on an aggressive level."},
      {"truncation_factor", &Options::truncation_factor, Reals{0, 1},
       "Interpolation weights under this fraction of their row's largest are dropped."},
      {"max_interpolation_entries", &Options::max_interpolation_entries, Integers{0},
       "The most interpolation weights that a row keeps; 0 means no limit."},
      {"truncation_path", &Options::truncation_path, Words{"auto", "warp", "thread", "general"},
       "The truncation kernel: warp for no entry limit, thread for limits of 1 to 8, general for any."},
      {"max_coarse_rows", &Options::max_coarse_rows, Integers{1, 2000},
       "Coarsening stops at a level with at most this many rows, which is solved directly."},
      {"max_levels", &Options::max_levels, Integers{1, 50}, "The most levels in the hierarchy."},

      {"smoother", &Options::smoother, Words{"l1_jacobi", "jacobi", "chebyshev"}, "The smoother of every level."},
      {"smoother_weight", &Options::smoother_weight, AutoOr(Reals{0, 2, End::open}),
       "The factor on each correction of a Jacobi smoother; auto gives each sweep of each level its own."},
      {"sweeps", &Options::sweeps, AutoOr(Integers{1, 10}),
       "The finest level's sweeps before, and again after, the coarse correction."},
      {"coarse_sweeps", &Options::coarse_sweeps, AutoOr(Integers{1, 10}),
       "The same for the other levels; auto follows sweeps where that is given."},
      {"chebyshev_degree", &Options::chebyshev_degree, Integers{1, 8}, "The degree of the Chebyshev smoother."},
      {"eigenvalue_steps", &Options::eigenvalue_steps, Integers{1, 50},
       "The steps spent on estimating a level's largest eigenvalue."},

      {"precision", &Options::precision, Words{"auto", "mixed", "single", "double"},
       "The hierarchy's numbers; mixed is 16-bit values with float vectors. Krylov methods always use double."},
      {"provider", &Options::provider, Words{"cairn", "vendor"},
       "Whose sparse products run: Cairn's, or those of cuSPARSE or rocSPARSE."},
      {"refresh", &Options::refresh, Words{"auto", "finest", "galerkin", "setup"},
       "What a refresh recomputes: the finest level, all levels with the same interpolation, or everything."},
      {"timers", &Options::timers, Words{"off", "on"}, "Times each phase of setup and solve, which slows them."},
  };
  return options;
}

// The fewest insertions, deletions and substitutions that turn one word into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> distances(to.size() + 1);
  std::iota(distances.begin(), distances.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = distances[0]++;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t substituted = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = std::exchange(distances[j], std::min({substituted, distances[j] + 1, distances[j - 1] + 1}));
    }
  }
  return distances.back();
}

// A name that holds the text, as strength_threshold holds "threshold", is nearer than any that does not.
const std::string& nearest_name(std::string_view text) {
  const auto remoteness = [&](const Option& option) {
    const std::string& name = option.description.name;
    return std::pair(name.find(text) == std::string::npos, edit_distance(text, name));
  };
  const auto nearer = [&](const Option& a, const Option& b) { return remoteness(a) < remoteness(b); };
  return std::min_element(table().begin(), table().end(), nearer)->description.name;
}

const Option& find_option(std::string_view name) {
  for (const Option& option : table()) {
    if (option.description.name == name) return option;
  }
  throw Error(Status::invalid_input, "unknown option '", name, "'; the nearest name is '", nearest_name(name), "'");
}

}  // namespace

void Options::set(std::string_view name, std::string_view value) {
  const Option& option = find_option(name);
  if (!option.parse(*this, value)) {
    throw Error(Status::invalid_input, "the ", option.description.type, " option '", name, "' must be ",
                option.description.range, ", not '", value, "'");
  }
}

std::string Options::get(std::string_view name) const { return find_option(name).print(*this); }

const std::vector<OptionDescription>& describe_options() {
  static const std::vector<OptionDescription> descriptions = [] {
    std::vector<OptionDescription> list;
    list.reserve(table().size());
    for (const Option& option : table()) list.push_back(option.description);
    return list;
  }();
  return descriptions;
}

}  // namespace cairn
