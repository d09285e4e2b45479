#include "cli/reports/plot.hpp"

#include <algorithm>
#include <cmath>

#include "cli/reports/table.hpp"
#include "utilities/error.hpp"

namespace cli {
namespace {

using cairn::concatenate;

constexpr int width = 720, height = 320, left = 64, right = 704, top = 12, bottom = 272;

// Whole numbers from `low` to `high`, laid from one pixel to another.
struct Axis {
  int low, high, from, to;

  std::string pixel(double value) const { return fixed(from + (to - from) * (value - low) / (high - low), 1); }

  // At most eleven multiples of 1, 2 or 5 times a power of ten.
  std::vector<int> ticks() const {
    std::int64_t step = 1;
    for (int k = 0; 10 * step < high - low; ++k) step = k % 3 == 1 ? step * 5 / 2 : step * 2;
    std::vector<int> values;
    for (std::int64_t value = high / step * step; value >= low; value -= step)
      values.push_back(static_cast<int>(value));
    return values;
  }
};

template <class X, class Y>
std::string label(const X& x, const Y& y, const char* anchor, const std::string& text) {
  return concatenate("<text x='", x, "' y='", y, "' dy='.35em' text-anchor='", anchor, "'>", text, "</text>\n");
}

std::string rule(const char* style, const std::string& y) {
  return concatenate("<path class='", style, "' d='M", left, " ", y, "H", right, "'/>\n");
}

}  // namespace

std::string convergence_plot(const std::vector<Step>& history, double tolerance) {
  std::vector<Step> shown;
  std::copy_if(history.begin(), history.end(), std::back_inserter(shown),
               [](const Step& step) { return std::isfinite(step.residual); });
  double least = tolerance, most = 1;
  for (const Step& step : shown) {
    if (step.residual > 0) least = std::min(least, step.residual);
    most = std::max(most, step.residual);
  }
  const Axis x = {0, std::max(1, shown.empty() ? 0 : shown.back().iteration), left, right};
  const Axis y = {static_cast<int>(std::ceil(std::log10(least))) - 1, static_cast<int>(std::ceil(std::log10(most))),
                  bottom, top};

  std::string svg = concatenate("<svg viewBox='0 0 ", width, " ", height,
                                "' role='img' aria-label='The relative residual at each iteration'>\n");
  for (const int power : y.ticks()) {
    svg += rule("grid", y.pixel(power)) + label(left - 8, y.pixel(power), "end", concatenate("1e", power));
  }
  for (const int iteration : x.ticks()) svg += label(x.pixel(iteration), bottom + 14, "middle", concatenate(iteration));
  svg += label((left + right) / 2, height - 10, "middle", "iteration");
  svg += rule("tolerance", y.pixel(std::log10(tolerance))) + "<polyline points='";
  for (const Step& step : shown) {
    svg += x.pixel(step.iteration) + "," + y.pixel(std::max<double>(std::log10(step.residual), y.low)) + " ";
  }
  return svg +
         "' marker-start='url(#dot)' marker-end='url(#dot)'/>\n"
         "<marker id='dot' overflow='visible'><circle r='2'/></marker>\n</svg>\n";
}

}  // namespace cli
