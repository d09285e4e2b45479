#include "io/ij_set.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

#include "io/file_teamwork.hpp"

namespace cairn {
namespace {

namespace fs = std::filesystem;

void extend(IndexRange& all, IndexRange next, const IjReader& file, const char* what) {
  if (next.size() == 0) return;
  if (all.size() == 0) all = {next.first, next.first};
  if (next.first != all.end) {
    file.fail("the file starts at ", what, " ", next.first, ", but the files before it end at ", what, " ", all.end - 1,
              "; it may be left from another run");
  }
  all.end = next.end;
}

}  // namespace

bool IjSet::found_at(const Communicator& ranks, const std::string& stem) {
  return ask_first_rank(ranks, [&] {
    std::error_code ignored;
    return (!fs::exists(stem, ignored) || fs::is_directory(stem, ignored)) && find_ij_part(stem, 0);
  });
}

IjSet::IjSet(const Communicator& ranks, std::string stem, std::optional<GlobalIndex> vector_size)
    : ranks_(ranks), stem_(std::move(stem)), kind_(vector_size ? IjReader::Kind::vector : IjReader::Kind::matrix) {
  outline_ = ask_first_rank(ranks, [&] {
    survey(vector_size);
    return outline_;
  });
}

IjReader IjSet::open(int part) const { return {find_ij_part(stem_, part).value_or(ij_part_path(stem_, part)), kind_}; }

IndexRange IjSet::rows_of(const IjReader& file) const {
  const IndexRange stated = file.rows();
  return {stated.first, outline_.states_next_row && stated.size() > 0 ? stated.end - 1 : stated.end};
}

// Some of hypre's own vector files state the row after the last. Their ranges then span one row too many.
bool IjSet::states_next_row(GlobalIndex vector_size) const {
  const IndexRange first = open(0).rows();
  if (outline_.parts == 1) return first.size() == vector_size + 1;
  const IndexRange second = open(1).rows();
  return first.size() > 0 && second.size() > 0 && first.end == second.first + 1 &&
         open(outline_.parts - 1).rows().end - first.first == vector_size + 1;
}

void IjSet::survey(std::optional<GlobalIndex> vector_size) {
  while (find_ij_part(stem_, outline_.parts)) ++outline_.parts;
  if (outline_.parts == 0 || find_ij_part(stem_, outline_.parts + 1)) {
    throw Error(Status::file_error, ij_part_path(stem_, outline_.parts), " is missing");
  }
  if (vector_size) {
    outline_.columns = {0, 1};
    outline_.states_next_row = states_next_row(*vector_size);
  }
  for (int part = 0; part < outline_.parts; ++part) {
    const IjReader file = open(part);
    const IndexRange rows = rows_of(file);
    extend(outline_.rows, rows, file, "row");
    if (!vector_size) extend(outline_.columns, file.columns(), file, "column");
    outline_.keepable &= rows.size() == file.columns().size() && rows.size() <= std::numeric_limits<Index>::max();
    outline_.common_factor = std::gcd(outline_.common_factor, rows.size());
  }
}

std::optional<Index> IjSet::rows_as_written(int block_size) const {
  std::optional<Index> rows;
  if (outline_.parts == ranks_.size() && outline_.keepable && outline_.common_factor % block_size == 0) {
    ranks_.together([&] { rows = static_cast<Index>(open(ranks_.rank()).rows().size()); });
  }
  return rows;
}

GlobalIndex IjSet::from_zero(const IjReader& file, GlobalIndex index, IndexRange all, const char* what) const {
  if (all.holds(index)) return index - all.first;
  file.fail(what, " ", index, " is out of range: ", what, "s count from ", all.first, " to ", all.end - 1,
            index < all.first ? "" : concatenate(", unless ", ij_part_path(stem_, outline_.parts), " is missing"));
}

// The ranks take consecutive parts, so the lowest rank that fails has the first fault.
std::vector<IjSet::Term> IjSet::collect_terms(const RowOwners& owners, Count piece_bytes) const {
  const IndexRange parts = even_share(outline_.parts, 1, ranks_.rank(), ranks_.size());
  int part = static_cast<int>(parts.first);
  std::optional<IjReader> file;
  std::vector<Term> piece, terms;
  const auto read_piece = [&] {
    while (part < parts.end && static_cast<Count>(piece.size() * sizeof(Term)) < piece_bytes) {
      if (!file) file = open(part);
      if (const std::optional<FileEntry> given = file->next()) {
        const FileEntry entry = {from_zero(*file, given->row, outline_.rows, "row"),
                                 from_zero(*file, given->column, outline_.columns, "column"), given->value};
        piece.push_back({entry, part, rows_of(*file).holds(given->row)});
      } else {
        file.reset();
        ++part;
      }
    }
  };

  HeldFailure failure;
  for (failure.attempt(read_piece); ranks_.any(!piece.empty()); failure.attempt(read_piece)) {
    owners.deliver(piece);
    failure.attempt([&] { terms.insert(terms.end(), piece.begin(), piece.end()); });
    piece.clear();
  }
  failure.raise(ranks_);
  return terms;
}

// The format states no count, so only this shows that a vector's file was cut off.
void IjSet::require_every_row(IndexRange own, const std::vector<Term>& terms) const {
  GlobalIndex row = own.first;
  for (const Term& term : terms) row += term.in_own_rows && term.row == row ? 1 : 0;
  if (row == own.end) return;
  row += outline_.rows.first;
  for (int part = 0;; ++part) {
    IjReader file = open(part);
    if (!rows_of(file).holds(row)) continue;
    while (file.next()) continue;
    file.fail("the file ends, but has no value for its row ", row, "; it may be cut off");
  }
}

Count IjSet::read_entries(const RowOwners& owners, Count piece_bytes,
                          const std::function<void(const FileEntry&)>& visit) const {
  std::vector<Term> terms = collect_terms(owners, piece_bytes);
  ranks_.together([&] {
    const auto source = [](const Term& term) { return std::tie(term.row, term.column, term.part); };
    std::stable_sort(terms.begin(), terms.end(), [&](const Term& a, const Term& b) { return source(a) < source(b); });
    if (kind_ == IjReader::Kind::vector) require_every_row(owners.own(), terms);
    for (auto term = terms.begin(); term != terms.end(); ++term) {
      const bool replaced = term->in_own_rows && term + 1 != terms.end() && source(term[1]) == source(*term);
      if (!replaced) visit(*term);
    }
  });
  return ranks_.sum(static_cast<Count>(terms.size()));
}

}  // namespace cairn
