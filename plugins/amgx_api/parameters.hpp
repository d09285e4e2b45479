// AMGX's parameters as text: JSON, or "scope:name(new_scope)=value" with commas, semicolons or line ends between.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace cairn::amgx {

class Parameters {
 public:
  using Scope = std::map<std::string, std::string>;

  static constexpr const char* outermost = "default";
  // Holds options of Cairn's own.
  static constexpr const char* cairn_scope = "cairn";

  // A later value replaces an earlier one.
  void add(std::string_view text);

  Scope scope(const std::string& name) const;
  // Where the parameters of the outermost solver are.
  const std::string& solver_scope() const { return solver_scope_; }

 private:
  template <class Json>
  void add_object(const Json& object, const std::string& scope, int depth);
  void add_assignment(std::string_view text);
  void set(const std::string& scope, const std::string& name, const std::string& value, const std::string& new_scope);

  std::map<std::string, Scope> scopes_;
  std::string solver_scope_ = outermost;
};

}  // namespace cairn::amgx
