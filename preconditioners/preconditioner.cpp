#include "preconditioners/preconditioner.hpp"

#include "options/names.hpp"
#include "preconditioners/automatic.hpp"

namespace cairn {
namespace {

const PreconditionerMethod& method_of(PreconditionerKind kind) {
#define CAIRN_PRECONDITIONER_ENTRY(name) &name##_preconditioner,
  static constexpr std::array table = {CAIRN_PRECONDITIONERS(CAIRN_PRECONDITIONER_ENTRY)};
  return *table.at(static_cast<std::size_t>(kind) - 1);
}

void require_parts(const PreconditionerRequest& request, PreconditionerKind kind) {
  const std::string_view parts = method_of(kind).parts;
  for_each_named_part(request, [&](std::string_view part, const std::string& name) {
    if (parts.find(part.substr(0, part.find_first_of("0123456789"))) != std::string_view::npos) return;
    Options named;
    named.preconditioner = kind;
    throw Error(Status::invalid_input, "'", name, "' is given, but preconditioner=", named.get("preconditioner"),
                " has no part '", part, "'", parts.empty() ? "" : "; its parts are: ", parts);
  });
}

}  // namespace

void for_each_named_part(const PreconditionerRequest& request,
                         const std::function<void(std::string_view, const std::string&)>& visit) {
  for (const auto& [name, value] : request.options.nested) visit(first_part(name), name);
  for (const auto& [name, value] : request.inputs.all()) {
    if (!first_part(name).empty()) visit(first_part(name), name);
  }
}

std::unique_ptr<Preconditioner> Preconditioner::create(const PreconditionerRequest& request) {
  check_hints(request.context, request.inputs.hints(), request.matrix.rows, request.options.unknowns_per_node);
  const PreconditionerKind given = request.options.preconditioner;
  const PreconditionerKind kind = given == PreconditionerKind::automatic ? choose_preconditioner(request) : given;
  require_parts(request, kind);
  std::unique_ptr<Preconditioner> made = method_of(kind).make(request);
  made->kind_ = kind;
  return made;
}

Options Preconditioner::with_choices(Options options) const {
  options.preconditioner = kind_;
  fill_in_choices(options);
  return options;
}

}  // namespace cairn
