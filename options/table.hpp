// A row of the option table, and the tables of the groups. Validation, the command's help and the reference page all
// come from them.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <limits>
#include <type_traits>

#include "options/options.hpp"

namespace cairn::option_table {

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

  template <class Field, class Group, class Domain>
  Option(const char* name, Field Group::*field, const Domain& domain, const char* help)
      : parse([=](Options& options, std::string_view text) { return domain.parse(text, options.*field); }),
        print([=](const Options& options) { return domain.print(options.*field); }),
        description{name, domain.type(), domain.range(), print(Options{}), help} {}
};

using Table = std::vector<Option>;

Table solver_options();
Table context_options();
Table krylov_options();
Table setup_options();
Table cycle_options();
Table composite_options();

}  // namespace cairn::option_table
