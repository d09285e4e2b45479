#include "options/options.hpp"

#include <set>

#include "tests/support/expect_error.hpp"

namespace cairn {
namespace {

void expect_refused(const std::string& name, const std::string& value, const std::string& text) {
  Options options;
  expect_error(Status::invalid_input, text, [&] { options.set(name, value); });
  for (const OptionDescription& option : describe_options()) EXPECT_EQ(options.get(option.name), option.default_value);
}

TEST(Options, EachIsDescribedOnceAndAcceptsItsDefault) {
  std::set<std::string> names;
  for (const OptionDescription& option : describe_options()) {
    EXPECT_TRUE(names.insert(option.name).second) << option.name;
    EXPECT_FALSE(option.type.empty() || option.range.empty() || option.help.empty()) << option.name;
    Options options;
    options.set(option.name, option.default_value);
    EXPECT_EQ(options.get(option.name), option.default_value);
  }
}

template <class Choice, class Group>
void expect_words(const char* name, Choice Group::*field, const std::vector<std::pair<const char*, Choice>>& words) {
  Options options;
  for (const auto& [word, choice] : words) {
    options.set(name, word);
    EXPECT_EQ(options.*field, choice) << word;
    EXPECT_EQ(options.get(name), word);
  }
}

TEST(Options, WordsNameTheirChoices) {
  expect_words("krylov", &Options::krylov,
               {{"cg", KrylovMethod::cg}, {"gmres", KrylovMethod::gmres}, {"auto", KrylovMethod::automatic}});
  expect_words("interpolation", &Options::interpolation,
               {{"direct", Interpolation::direct}, {"extended_i", Interpolation::extended_i}});
  expect_words("truncation_path", &Options::truncation_path,
               {{"warp", TruncationPath::warp},
                {"thread", TruncationPath::thread},
                {"general", TruncationPath::general},
                {"auto", TruncationPath::automatic}});
  expect_words("smoother", &Options::smoother,
               {{"jacobi", Smoother::jacobi}, {"chebyshev", Smoother::chebyshev}, {"l1_jacobi", Smoother::l1_jacobi}});
  expect_words("precision", &Options::precision,
               {{"mixed", Precision::mixed},
                {"single", Precision::single},
                {"double", Precision::full},
                {"auto", Precision::automatic}});
  expect_words("provider", &Options::provider, {{"vendor", Provider::vendor}, {"cairn", Provider::cairn}});
  expect_words("refresh", &Options::refresh,
               {{"finest", Refresh::finest},
                {"galerkin", Refresh::galerkin},
                {"setup", Refresh::setup},
                {"auto", Refresh::automatic}});
  expect_words("timers", &Options::timers, {{"on", true}, {"off", false}});
}

TEST(Options, NumbersReadBackExactly) {
  Options options;
  options.set("tolerance", "1.2345678901234567E-11");
  EXPECT_EQ(options.tolerance, 1.2345678901234567e-11);
  EXPECT_EQ(std::stod(options.get("tolerance")), options.tolerance);
  options.set("max_row_sum", ".1");
  EXPECT_EQ(options.get("max_row_sum"), "0.1");
}

TEST(Options, AutoEmptiesAnOptional) {
  Options options;
  options.set("sweeps", "3");
  EXPECT_EQ(options.sweeps, 3);
  options.set("sweeps", "auto");
  EXPECT_EQ(options.sweeps, std::nullopt);
  expect_refused("air_distance", "auto", "1 to 6");
}

TEST(Options, RangesEndWhereTheySay) {
  struct Ends {
    const char *name, *below, *lowest, *highest, *above;
  };
  for (const Ends& ends : std::vector<Ends>{{"tolerance", "0", "1e-300", "0.999", "1"},
                                            {"max_iterations", "-1", "0", "2147483647", "2147483648"},
                                            {"restart", "0", "1", "200", "201"},
                                            {"strength_threshold", "-0.001", "0", "1", "1.001"},
                                            {"max_row_sum", "-0.001", "0", "1", "1.001"},
                                            {"aggressive_levels", "-1", "0", "25", "26"},
                                            {"truncation_factor", "-0.001", "0", "1", "1.001"},
                                            {"max_interpolation_entries", "-1", "0", "2147483647", "2147483648"},
                                            {"max_coarse_rows", "0", "1", "2000", "2001"},
                                            {"max_levels", "0", "1", "50", "51"},
                                            {"smoother_weight", "0", "0.001", "2", "2.001"},
                                            {"sweeps", "0", "1", "10", "11"},
                                            {"chebyshev_degree", "0", "1", "8", "9"},
                                            {"eigenvalue_steps", "0", "1", "50", "51"},
                                            {"unknowns_per_node", "0", "1", "64", "65"}}) {
    Options options;
    for (const char* value : {ends.lowest, ends.highest}) {
      options.set(ends.name, value);
      EXPECT_EQ(options.get(ends.name), value);
    }
    for (const char* value : {ends.below, ends.above}) expect_refused(ends.name, value, ends.name);
  }
}

TEST(Options, ErrorsGiveTheRange) {
  for (const char* value : {"-0.5", "nan", "inf", "", "0.5x", "0,5", "1e999"}) {
    expect_refused("strength_threshold", value, "auto, or 0 to 1");
  }
  expect_refused("tolerance", "0", "above 0 and below 1");
  expect_refused("smoother_weight", "3", "above 0 and at most 2");
  expect_refused("max_iterations", "2.5", "integer option 'max_iterations' must be 0 or more, not '2.5'");
  expect_refused("provider", "cusparse", "cairn or vendor");
}

TEST(Options, ErrorsGiveTheNearestName) {
  expect_refused("tolerence", "1e-6", "nearest name is 'tolerance'");
  expect_refused("smother", "jacobi", "nearest name is 'smoother'");
  expect_refused("threshold", "0.5", "nearest name is 'strength_threshold'");
  expect_error(Status::invalid_input, "nearest name is 'max_levels'", [] { Options{}.get("maxlevels"); });
}

}  // namespace
}  // namespace cairn
