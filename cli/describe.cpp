// The subcommands in which the library describes itself.
#include "cli/commands.hpp"
#include "cli/reports/table.hpp"

namespace cli {
namespace {

std::string markdown_cell(const std::string& text) {
  std::string cell;
  for (const char c : text) {
    if (c == '|' || c == '*' || c == '<') cell += '\\';
    cell += c;
  }
  return cell;
}

void print_options_page() {
  std::cout << "# Options\n\n"
               "Set an option with `cairn solve --set NAME=VALUE` or `cairn_solver_set_option`. Setup replaces `auto`\n"
               "with a choice of its own, which the command prints and `cairn_solver_get_option` returns.\n"
               "This page is the output of `cairn options --markdown`.\n\n"
               "| Option | Default | Values | Meaning |\n|---|---|---|---|\n";
  for (int index = 0; index < cairn_option_count(); ++index) {
    std::cout << "| `" << describe_option(index, "name") << "` | `" << describe_option(index, "default") << "` | "
              << markdown_cell(describe_option(index, "range")) << " | "
              << markdown_cell(describe_option(index, "help")) << " |\n";
  }
}

}  // namespace

void list_options(bool markdown) {
  if (markdown) return print_options_page();
  for (int index = 0; index < cairn_option_count(); ++index) {
    std::cout << describe_option(index, "name") << '=' << describe_option(index, "default") << "  ("
              << describe_option(index, "range") << ")\n    " << describe_option(index, "help") << '\n';
  }
}

void info(const Ranks& ranks, const std::string& backend) {
  const Context context = ranks.open(backend);
  print_table({{"version", cairn_version()},
               {"built back ends", describe(context, "built_backends")},
               {"back end", describe(context, "backend")},
               {"device", describe(context, "device")},
               {"ranks", std::to_string(ranks.size())}},
              2);
}

}  // namespace cli
