#include "api/same_settings.hpp"

#include <functional>

namespace cairn {
namespace {

// The others change nothing that another rank waits for.
bool must_agree(const std::string& option) {
  return !is_context_option(option) && option != "timers" && option != "truncation_path";
}

}  // namespace

void require_same_settings(cairn_solver& solver) {
  const Communicator& ranks = solver.context().ranks();
  if (ranks.alone()) return;
  // Each setting's hash and its negative, whose maxima over the ranks cancel only if all agree.
  std::vector<Count> hashes;
  std::vector<std::string> names;
  const auto add = [&](std::string name, const std::string& value) {
    const auto hash = static_cast<Count>(std::hash<std::string>{}(value) >> 1);
    hashes.insert(hashes.end(), {hash, -hash});
    names.push_back(std::move(name));
  };
  for (const OptionDescription& option : describe_options()) {
    if (must_agree(option.name)) add("the option '" + option.name + "'", solver.solver.options().get(option.name));
  }
  std::string nested, inputs;
  for (const auto& [name, value] : solver.solver.options().nested) nested += concatenate(name, '=', value, ' ');
  for (const auto& [name, value] : solver.solver.inputs().all()) inputs += name + ' ';
  add("the options of parts", nested);
  add("which inputs they have", inputs);
  add("whether they have a monitor", solver.has_monitor ? "yes" : "no");
  add("whether they have an operator of their own", solver.has_operator ? "yes" : "no");
  add("whether they have a preconditioner of their own", solver.has_preconditioner ? "yes" : "no");
  ranks.all_reduce(hashes.data(), static_cast<int>(hashes.size()), Communicator::Reduction::max);
  for (std::size_t k = 0; k < names.size(); ++k) {
    if (hashes[2 * k] != -hashes[2 * k + 1]) throw Error(Status::invalid_input, "the ranks differ in ", names[k]);
  }
}

}  // namespace cairn
