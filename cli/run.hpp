// `cairn run`, which docs/run.md describes.
#pragma once

namespace cli {

// `arguments` are those after the word "run". It becomes the program, and so returns only after --help.
void run_program(int count, char** arguments);

}  // namespace cli
