#include "parcsr/ij_set.hpp"

#include <algorithm>
#include <filesystem>
#include <tuple>

namespace cairn {
namespace {

namespace fs = std::filesystem;

// Sorts the entries, and keeps the last one for each place.
void keep_latest(std::vector<FileEntry>& entries) {
  const auto place = [](const FileEntry& entry) { return std::tie(entry.row, entry.column); };
  std::reverse(entries.begin(), entries.end());
  std::stable_sort(entries.begin(), entries.end(), [&](const auto& a, const auto& b) { return place(a) < place(b); });
  const auto same = [&](const auto& a, const auto& b) { return place(a) == place(b); };
  entries.erase(std::unique(entries.begin(), entries.end(), same), entries.end());
}

}  // namespace

bool IjSet::found_at(const std::string& stem) {
  std::error_code ignored;
  return (!fs::exists(stem, ignored) || fs::is_directory(stem, ignored)) && find_ij_part(stem, 0);
}

IjSet::IjSet(const std::string& stem, IjReader::Kind kind) : stem_(stem), kind_(kind) {
  int count = 0;
  while (const std::optional<std::string> path = find_ij_part(stem, count)) {
    const IjReader file(*path, kind);
    parts_.push_back({*path, file.rows(), file.columns()});
    ++count;
  }
  if (count == 0 || find_ij_part(stem, count + 1))
    throw Error(Status::file_error, ij_part_path(stem, count), " is missing");
}

IjSet IjSet::matrix(const std::string& stem) {
  IjSet set(stem, IjReader::Kind::matrix);
  set.rows_ = set.join(&Part::rows, "row");
  set.columns_ = set.join(&Part::columns, "column");
  return set;
}

IjSet IjSet::vector(const std::string& stem, GlobalIndex expected_size) {
  IjSet set(stem, IjReader::Kind::vector);
  // Some of hypre's own vector files state the row after the last. Their ranges then span one row too many.
  const auto filled = [](const Part& part) { return part.rows.size() > 0; };
  if (std::all_of(set.parts_.begin(), set.parts_.end(), filled) &&
      set.parts_.back().rows.end - set.parts_.front().rows.first == expected_size + 1 &&
      (set.parts_.size() == 1 || set.parts_[0].rows.end == set.parts_[1].rows.first + 1)) {
    for (Part& part : set.parts_) --part.rows.end;
  }
  set.rows_ = set.join(&Part::rows, "row");
  return set;
}

IndexRange IjSet::join(IndexRange Part::*range, const char* what) const {
  IndexRange all;
  for (const Part& part : parts_) {
    const IndexRange own = part.*range;
    if (own.size() == 0) continue;
    if (all.size() == 0) all = {own.first, own.first};
    if (own.first != all.end) {
      throw Error(Status::file_error, part.path, " starts at ", what, " ", own.first,
                  ", but the files before it end at ", what, " ", all.end - 1, "; it may be left from another run");
    }
    all.end = own.end;
  }
  return all;
}

GlobalIndex IjSet::from_zero(const IjReader& file, GlobalIndex index, IndexRange all, const char* what) const {
  if (all.holds(index)) return index - all.first;
  file.fail(what, " ", index, " is out of range: ", what, "s count from ", all.first, " to ", all.end - 1,
            index < all.first
                ? ""
                : concatenate(", unless ", ij_part_path(stem_, static_cast<int>(parts_.size())), " is missing"));
}

// The format states no count, so only this shows that a vector's file was cut off.
void IjSet::require_every_row(const Part& part, IndexRange wanted, const std::vector<FileEntry>& own) const {
  GlobalIndex row = std::max(wanted.first, part.rows.first - rows_.first);
  for (const FileEntry& entry : own) row += entry.row == row ? 1 : 0;
  if (part.rows.size() > 0 && row < std::min(wanted.end, part.rows.end - rows_.first)) {
    throw Error(Status::file_error, part.path, " has no value for its row ", row + rows_.first, "; it may be cut off");
  }
}

Count IjSet::read_entries(IndexRange wanted, const std::function<void(const FileEntry&)>& visit) const {
  Count found = 0;
  for (const Part& part : parts_) {
    IjReader file(part.path, kind_);
    std::vector<FileEntry> own;
    for (; const std::optional<FileEntry> given = file.next(); ++found) {
      const FileEntry entry = {from_zero(file, given->row, rows_, "row"),
                               from_zero(file, given->column, columns_, "column"), given->value};
      if (!wanted.holds(entry.row)) continue;
      part.rows.holds(given->row) ? own.push_back(entry) : visit(entry);
    }
    keep_latest(own);
    if (kind_ == IjReader::Kind::vector) require_every_row(part, wanted, own);
    std::for_each(own.begin(), own.end(), visit);
  }
  return found;
}

}  // namespace cairn
