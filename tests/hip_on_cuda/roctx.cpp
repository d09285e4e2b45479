// Takes the place of rocTX, and keeps the names of the open ranges.
#include <string>
#include <vector>

extern "C" {

std::vector<std::string> open_ranges;

int roctxRangePushA(const char* name) {
  open_ranges.emplace_back(name);
  return static_cast<int>(open_ranges.size()) - 1;
}

int roctxRangePop() {
  open_ranges.pop_back();
  return static_cast<int>(open_ranges.size());
}
}
