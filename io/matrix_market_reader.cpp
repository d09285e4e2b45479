#include "io/matrix_market_reader.hpp"

namespace cairn {
namespace {

GlobalIndex parse_index(const WordReader& text, std::size_t place, const char* what, GlobalIndex size) {
  const GlobalIndex index = text.parse_whole(text.words()[place], what);
  if (index < 1 || index > size) text.fail(what, " ", index, " is out of range: ", what, "s count from 1 to ", size);
  return index - 1;
}

FileEntry parse_entry(const WordReader& text, const MatrixMarketHeader& header) {
  const std::size_t indices = header.vector ? 1 : 2;
  if (header.dense) {
    text.expect_words(header.is_complex ? 2 : 1, header.is_complex ? "a real and an imaginary part" : "one value");
    return {0, 0, text.parse_value(text.words()[0])};
  }
  if (header.is_complex) {
    text.expect_words(indices + 2, header.vector ? "a row, a real and an imaginary part"
                                                 : "a row, a column, a real and an imaginary part");
  } else if (!header.pattern) {
    text.expect_words(indices + 1, header.vector ? "a row and a value" : "a row, a column and a value");
  } else if (text.words().size() == indices + 1) {
    text.fail("the banner says 'pattern', but ", quote(text.line()),
              " has a value; make the banner say 'real' to use the values, or remove them to get ones");
  } else {
    text.expect_words(indices, header.vector ? "a row" : "a row and a column");
  }
  return {parse_index(text, 0, "row", header.rows), header.vector ? 0 : parse_index(text, 1, "column", header.columns),
          header.pattern ? 1 : text.parse_value(text.words()[indices])};
}

void place_in_array(const MatrixMarketHeader& header, Count entries_before, std::vector<FileEntry>& entries) {
  GlobalIndex column = 0;
  for (GlobalIndex beyond = header.columns; beyond - column > 1;) {
    const GlobalIndex middle = column + (beyond - column) / 2;
    (header.listed_before(middle) <= entries_before ? column : beyond) = middle;
  }
  GlobalIndex row = header.first_listed_row(column) + entries_before - header.listed_before(column);
  for (FileEntry& entry : entries) {
    entry.row = row;
    entry.column = column;
    if (++row == header.rows) row = header.first_listed_row(++column);
  }
}

void append_mirror_images(double mirror, std::vector<FileEntry>& entries) {
  for (std::size_t k = 0, listed = entries.size(); k < listed; ++k) {
    const FileEntry entry = entries[k];
    if (entry.row != entry.column) entries.push_back({entry.column, entry.row, mirror * entry.value});
  }
}

}  // namespace

MatrixMarketReader::Contents MatrixMarketReader::Contents::operator+(const Contents& other) const {
  return {lines + other.lines, entries + other.entries, above_diagonal + other.above_diagonal,
          below_diagonal + other.below_diagonal};
}

MatrixMarketReader::MatrixMarketReader(const Communicator& ranks, const std::string& path, Count piece_bytes)
    : ranks_(ranks),
      path_(path),
      header_(ask_first_rank(ranks, [&] { return read_matrix_market_header(first_ranks_text_.emplace(path)); })),
      pieces_(ranks, path, first_ranks_text_ ? &*first_ranks_text_ : nullptr, piece_bytes),
      earlier_rounds_{header_.lines} {}

// A rank learns what comes before its piece only once the others have parsed theirs. So it parses the piece as though
// nothing did, and if there is a fault, once more to name it.
bool MatrixMarketReader::next(std::vector<FileEntry>& entries) {
  if (!pieces_.next_round()) {
    if (earlier_rounds_.entries == header_.entries) {
      ranks_.together([&] {
        if (ranks_.rank() == 0) refuse_cut_number(path_);
      });
      return false;
    }
    throw line_error(path_, earlier_rounds_.lines, "the file ends after ", earlier_rounds_.entries, " of the ",
                     header_.entries, " entries it promises");
  }
  std::optional<Contents> parsed;
  ranks_.together([&] {
    try {
      parsed = parse_piece({}, entries);
    } catch (const Error&) {
      parsed.reset();
    }
  });

  const Contents own = parsed.value_or(Contents{});
  Contents before = earlier_rounds_;
  for (const auto count :
       {&Contents::lines, &Contents::entries, &Contents::above_diagonal, &Contents::below_diagonal}) {
    Count sum = own.*count;
    before.*count += ranks_.scan(&sum, 1);
    earlier_rounds_.*count += sum;
  }

  ranks_.together([&] {
    const Contents through = before + own;
    if (!parsed || through.entries > header_.entries || mirrors_twice(through)) parse_piece(before, entries);
    const double imaginary_mirror = header_.hermitian ? -1 : header_.mirror;
    for (const auto& [part, mirror] : {std::pair{&entries, header_.mirror}, {&imaginary_, imaginary_mirror}}) {
      if (header_.dense && !part->empty()) place_in_array(header_, before.entries, *part);
      if (mirror != 0) append_mirror_images(mirror, *part);
    }
  });
  return true;
}

MatrixMarketReader::Contents MatrixMarketReader::parse_piece(Contents before, std::vector<FileEntry>& entries) {
  Contents found = before;
  entries.clear();
  imaginary_.clear();
  WordReader text(path_, pieces_.piece(), before.lines);
  while (text.next_words()) {
    if (++found.entries > header_.entries) {
      text.fail("found ", quote(text.line()), " after the ", header_.entries, " entries the file promises");
    }
    const FileEntry& entry = entries.emplace_back(parse_entry(text, header_));
    if (header_.is_complex) imaginary_.push_back({entry.row, entry.column, text.parse_value(text.words().back())});
    found.above_diagonal += entry.row < entry.column ? 1 : 0;
    found.below_diagonal += entry.row > entry.column ? 1 : 0;
    if (mirrors_twice(found)) {
      text.fail("there are entries on both sides of the diagonal; list one triangle, or make the banner say 'general'");
    }
  }
  found.lines = text.lines_read();
  return found;
}

// Mirroring a matrix that is listed in full would double it off the diagonal.
bool MatrixMarketReader::mirrors_twice(const Contents& contents) const {
  return header_.mirror != 0 && contents.above_diagonal > 0 && contents.below_diagonal > 0;
}

}  // namespace cairn
