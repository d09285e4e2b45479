#include <gmock/gmock.h>

#include <cstring>
#include <limits>
#include <regex>
#include <set>

#include "io/file_output.hpp"
#include "io/text_file.hpp"
#include "tests/parcsr/read_whole.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/files.hpp"
#include "tests/support/matrices.hpp"

namespace cairn {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string banner(const std::string& type) { return "%%MatrixMarket matrix " + type + "\n"; }
std::string general(const std::string& body) { return banner("coordinate real general") + body; }

void write_vector(const std::string& path, const std::vector<double>& values, Deal how = Deal::even) {
  write_vector_file(*world(), path, {local_part(values, deal(*world(), static_cast<Count>(values.size()), how))});
}

class MatrixMarket : public ::testing::Test {
 protected:
  std::string file(const std::string& text) const { return folder_.write("a.mtx", text); }
  // Neither the matrix nor the error may depend on the size of the pieces, or on whether the first rank deals them.
  HostMatrix parse(const std::string& text) const {
    const std::string path = file(text), outcome = outcome_of(path, file_piece_bytes);
    if (text.size() > 1000) return read_matrix(path);
    for (const Count piece_bytes : {1, 2, 7}) EXPECT_EQ(outcome_of(path, piece_bytes), outcome);
    const std::string packed = folder_.path("a.gz");
    world()->together([&] {
      if (world()->rank() != 0) return;
      WholeFileWriter writer(packed);
      writer.write(text);
      writer.commit();
      fs::rename(packed, path);
    });
    EXPECT_EQ(outcome_of(path, 7), outcome);
    return read_matrix(file(text));
  }
  const ScratchFolder& folder() const { return folder_; }

 private:
  static std::string outcome_of(const std::string& path, Count piece_bytes) {
    HostMatrix matrix;
    const std::string error = error_of([&] { matrix = read_matrix(path, piece_bytes); });
    return concatenate(error, ' ', matrix);
  }

  ScratchFolder folder_;
};

TEST_F(MatrixMarket, GivesComplexValuesTheirRealForm) {
  const auto with_corner = [](double b) {
    return HostMatrix{{{{2, 3}, {3, -b}}, {{2, b}, {3, 3}}, {{0, 3}, {1, -4}}, {{0, 4}, {1, 3}}}, 4};
  };
  EXPECT_EQ(parse(banner("coordinate complex symmetric") + "2 2 1\n2 1 3 4\n"), with_corner(4));
  EXPECT_EQ(parse(banner("coordinate complex hermitian") + "2 2 1\n2 1 3 4\n"), with_corner(-4));
  EXPECT_EQ(parse(banner("array complex general") + "2 2\n0 0\n3 4\n3 -4\n0 0\n"), with_corner(-4));
}

TEST_F(MatrixMarket, ReadsEveryFormatFieldAndSymmetry) {
  const HostMatrix wide = dense({{1, 0, 3}, {4, 5, 0}}), skew = dense({{0, -1, -2}, {1, 0, -3}, {2, 3, 0}});
  EXPECT_EQ(parse(general("2 3 5\n2 2 5\n1 3 1\n1 1 1\n2 1 4\n1 3 2\n")), wide);
  EXPECT_EQ(parse(banner("coordinate integer general") + "2 3 4\n1 1 1\n1 3 3\n2 1 4\n2 2 5\n"), wide);
  EXPECT_EQ(parse(banner("array real general") + "2 3\n1\n4\n0\n5\n3\n0\n"), wide);
  EXPECT_EQ(parse(banner("coordinate pattern symmetric") + "2 2 2\n1 1\n2 1\n"), dense({{1, 1}, {1, 0}}));
  EXPECT_EQ(parse(banner("coordinate real symmetric") + "3 3 5\n1 1 2\n2 1 -1\n2 2 2\n3 2 -1\n3 3 2\n"),
            tridiagonal(3));
  EXPECT_EQ(parse(banner("coordinate real hermitian") + "2 2 3\n1 1 2\n1 2 -1\n2 2 2\n"), tridiagonal(2));
  EXPECT_EQ(parse(banner("array real symmetric") + "3 3\n2\n-1\n0\n2\n-1\n2\n"), tridiagonal(3));
  EXPECT_EQ(parse(banner("coordinate real skew-symmetric") + "3 3 3\n2 1 1\n3 1 2\n3 2 3\n"), skew);
  EXPECT_EQ(parse(banner("array real skew-symmetric") + "3 3\n1\n2\n3\n"), skew);
  EXPECT_EQ(parse(general("0 0 0\n")), HostMatrix{});
}

TEST_F(MatrixMarket, ReadsTextHoweverItWasSaved) {
  const std::string clean = general("% note\n2 2 3\n1 1 1.5\n2 1 -0.25\n2 2 300\n");
  const auto with = [&](const char* from, const char* to) { return std::regex_replace(clean, std::regex(from), to); };
  for (const std::string& text :
       {with("\n", "\r\n"), with("\n", "\r"), with(" ", "\t"), with(" ", "   "), with("\n", " \n\n  "), with("\n$", ""),
        with("real general", "REAL General"), with("%%", "%"), with("1 1 1.5", "+1 +1 +1.5 % note"),
        with("300", "0.3D+03"), with("300", "3d2"), with("300", "0.3+003"), with("300", "300."),
        with("-0.25", "-.25E0"), "\n" + clean, "\xEF\xBB\xBF" + clean}) {
    EXPECT_EQ(parse(text), dense({{1.5, 0}, {-0.25, 300}})) << text;
  }
}

TEST_F(MatrixMarket, CountsLinesAcrossBlocksOfTheFile) {
  constexpr int comments = 300'000;  // three bytes each, so that some block ends between CR and LF
  std::string text = general("");
  for (int line = 0; line < comments; ++line) text += "%\r\n";
  EXPECT_THAT(error_of([&] { parse(text + "1 1 1\r\n1 1 x\r\n"); }),
              HasSubstr(concatenate("line ", comments + 3, ":")));
}

TEST_F(MatrixMarket, NamesTheLineAndTheCauseOfAFault) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "a.mtx is empty"},
      {"2 2 1\n1 1 1\n", "line 1: expected a banner"},
      {"\xFF\xFE%", "is UTF-16"},
      {"PK\x03\x04\xFF", R"(found 'PK\x03\x04\xFF')"},
      {std::string(2'000'000, 'x'), "line 1: the line is longer than"},
      {banner("coordinate complex general") + "1 1 1\n1 1 2\n", "a row, a column, a real and an imaginary part"},
      {banner("coordinate real symetric"), "the symmetry 'symetric' is not one of general, symmetric"},
      {banner("array pattern general"), "cannot be 'pattern'"},
      {general("% note\n"), "line 2: the file ends before its line of sizes"},
      {general("2 2\n"), "line 2: expected the numbers of rows, columns and entries"},
      {general("2 -2 1\n"), "the number of columns '-2' is not a whole number"},
      {general("99999999999999999999 2 1\n"), "does not fit 64 bits"},
      {general("2 2 3\n1 1 1\n2 2 1\n"), "line 4: the file ends after 2 of the 3 entries"},
      {general("2 2 2\n1 1 1\n2 2"), "line 4: expected a row, a column and a value, but found '2 2'"},
      {general("2 2 1\n1 1 1\n2 2 1\n"), "line 4: found '2 2 1' after the 1 entries"},
      {general("2 2 1\n1 1 1 0\n"), "line 3: expected a row, a column and a value"},
      {general("2 2 1\n0 1 1\n"), "line 3: row 0 is out of range: rows count from 1 to 2"},
      {general("2 2 1\n1 3 1\n"), "line 3: column 3 is out of range"},
      {general("2 2 1\n1.5 1 1\n"), "the row '1.5' is not a whole number"},
      {general("2 2 1\n1 1 1,5\n"), "line 3: the value '1,5' is not a number; use a decimal point"},
      {general("2 2 1\n1 1 1.5e\n"), "'1.5e' is not a number"},
      {general("2 2 1\n1 1 +-1\n"), "'+-1' is not a number"},
      {general("2 2 1\n1 1 NaN\n"), "line 3: the value 'NaN' is not finite"},
      {general("2 2 1\n1 1 -inf\n"), "'-inf' is not finite"},
      {general("2 2 1\n1 1 1e999\n"), "outside the range of double precision"},
      {banner("coordinate pattern general") + "2 2 1\n1 1 7\n", "line 3: the banner says 'pattern', but"},
      {banner("coordinate real symmetric") + "2 3 0\n", "is not square"},
      {banner("coordinate real symmetric") + "2 2 2\n2 1 1\n1 2 1\n", "line 4: there are entries on both sides"},
      {general("2 2 9000000000000000000\n1 1 1\n"), "ends after 1 of the 9000000000000000000 entries"},
      {general("2000000000 2000000000 1\n1 1 1\n"), "2000000000 x 2000000000 with only 1 entries"},
      {banner("array real general") + "2000000000 2000000000\n1\n", "ends after 1 of the 4000000000000000000"},
      {banner("array real general") + "9000000000 9000000000\n1\n", "no file holds an array of"},
  };
  for (const auto& fault : faults) EXPECT_THAT(error_of([&] { parse(fault.first); }), HasSubstr(fault.second));
  EXPECT_THAT(error_of([&] { read_matrix(folder().path("absent")); }), HasSubstr("absent: No such file"));
  EXPECT_THAT(error_of([&] { read_matrix(folder().path()); }), HasSubstr("Is a directory"));
}

TEST_F(MatrixMarket, DealsWholeBlocksEvenly) {
  const std::string path = file(general("15 15 0\n"));
  const Count rows = read_matrix_file(*world(), path, 3).local_rows;
  EXPECT_EQ(rows % 3, 0);
  EXPECT_EQ(world()->sum(rows), 15);
  EXPECT_LE(world()->max(rows) - rows, 3);
  EXPECT_THAT(error_of([&] { read_matrix_file(*world(), path, 2); }), HasSubstr("do not divide into blocks of 2"));
  EXPECT_THAT(error_of([&] { read_matrix_file(*world(), path, -1); }), HasSubstr("block_size is negative"));
}

TEST_F(MatrixMarket, TakesTheBlockSizeFromAnIstlComment) {
  const auto block_size = [&](const std::string& comments, int given = 0) {
    return read_matrix_file(*world(), file(general(comments + "6 6 0\n")), given).block_size;
  };
  EXPECT_EQ(block_size("% a note\n\n% ISTL_STRUCT blocked 3 3\r\n% another\n"), 3);
  EXPECT_EQ(block_size("%ISTL_STRUCT\tblocked 2 2\n"), 2);
  EXPECT_EQ(block_size("% ISTL_STRUCT blocked 3 3\n", 2), 2);
  for (const char* no_square_block : {"", " 3", " 3 1", " 0 0", " -3 -3", " x x", " 99999999999 99999999999"}) {
    EXPECT_EQ(block_size(concatenate("% ISTL_STRUCT blocked", no_square_block, "\n")), 1) << no_square_block;
  }
  EXPECT_THAT(error_of([&] { block_size("% ISTL_STRUCT blocked 4 4\n"); }), HasSubstr("blocks of 4"));
}

TEST_F(MatrixMarket, ReadsAVectorInEveryShape) {
  for (const std::string& text :
       {banner("array real general") + "3 1\n1\n0\n3\n", banner("array integer general") + "1 3\n1\n0\n3\n",
        general("3 1 3\n3 1 1\n1 1 1\n3 1 2\n"), std::string("%%MatrixMarket vector array real general\n3\n1\n0\n3\n"),
        std::string("%%MatrixMarket vector coordinate real general\n3 2\n1 1\n3 3\n")}) {
    EXPECT_THAT(read_vector(file(text), 3), ElementsAre(1, 0, 3)) << text;
  }
  EXPECT_THAT(error_of([&] { read_vector(file(general("4 1 0\n")), 3); }),
              HasSubstr("4 x 1 values, but a vector of 3"));
  EXPECT_THAT(error_of([&] { read_vector(file(general("2 2 0\n")), 4); }), HasSubstr("2 x 2 values"));
}

TEST_F(MatrixMarket, WritesAnArray) {
  write_vector(folder().path("x.mtx"), {0.1, -2, 1e100});
  EXPECT_EQ(file_bytes(folder().path("x.mtx")), banner("array real general") + "3 1\n0.1\n-2\n1e+100\n");
}

TEST_F(MatrixMarket, ReadsBackTheBitsThatItWrote) {
  using Limits = std::numeric_limits<double>;
  std::vector<double> values = random_vector(1000, 1);
  values.insert(values.end(), {-0.0, Limits::denorm_min(), -Limits::min(), Limits::lowest(), 1.0 / 3});
  for (const Deal how : all_deals) {
    for (const char* name : {"x.mtx", "x.mtx.gz"}) {
      write_vector(folder().path(name), values, how);
      const std::vector<double> own =
          read_vector_file(*world(), folder().path(name), deal(*world(), 1005).local_size(), 1).front();
      const std::vector<double> expected = local_part(values, deal(*world(), 1005));
      EXPECT_EQ(std::memcmp(own.data(), expected.data(), expected.size() * sizeof(double)), 0);
    }
  }
}

TEST_F(MatrixMarket, RefusesAFileThatIsCutInsideItsLastNumber) {
  const auto outcome = [&](const std::string& three, const std::string& last) {
    return error_of([&] { read_vector(file(banner("array real general") + "4 1\n" + three + last), 4); });
  };
  const std::string shortest = "1.5E-1\n2.25E-2\n-7E-1\n", padded = "1.50e+00\n2.25e-02\n7.00e-01\n";
  const std::string fixed = "1.500000\n2.250000\n7.000000\n", typed = "1.5\n2.25\n1e-3\n";
  for (const auto& [three, last] :
       {std::pair{shortest, "-6.48"}, {shortest, "-6"}, {padded, "6.48e-0"}, {padded, "6.4"}, {fixed, "6.48"}}) {
    EXPECT_THAT(outcome(three, last), HasSubstr("cut off inside its last number")) << last;
    EXPECT_EQ(outcome(three, last + std::string("\n")), outcome(three, "1\n"));
  }
  for (const auto& [three, last] :
       {std::pair{shortest, "-6.48E-1"}, {padded, "6.48e-01"}, {fixed, "6.480000"}, {typed, "4"}, {typed, "4.5"}}) {
    EXPECT_THAT(outcome(three, last), ::testing::Not(HasSubstr("cut off"))) << last;
  }
  const std::string stem = folder().write("b.00000", "0 3\n0 1.0e+00\n1 1.0e+00\n2 1.0e+00\n3 1.0");
  EXPECT_THAT(error_of([&] { read_vector(folder().path("b"), 4); }), HasSubstr(stem + " seems to be cut off"));
}

TEST_F(MatrixMarket, RefusesADamagedGzipFile) {
  write_vector(folder().path("x.gz"), random_vector(100, 2));
  std::string bytes = file_bytes(folder().path("x.gz"));
  EXPECT_EQ(bytes.substr(0, 2), "\x1F\x8B");
  EXPECT_THAT(error_of([&] { read_vector(file(bytes.substr(0, bytes.size() - 4)), 100); }), HasSubstr("cut off"));
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_THAT(error_of([&] { read_vector(file(bytes), 100); }), HasSubstr("damaged"));
}

TEST_F(MatrixMarket, WritesWholeOrNotAtAll) {
  const std::string path = file("former");
  WholeFileWriter(path).write(std::string(100'000, 'x'));
  world()->any(false);
  EXPECT_EQ(file_bytes(path), "former");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder().path()), {}), 1);
  EXPECT_THAT(error_of([&] { write_vector(folder().path("absent/x"), {1}); }), HasSubstr("x: No such file"));
  EXPECT_THAT(error_of([&] { write_vector(folder().path(), {1}); }), HasSubstr("Is a directory"));
}

TEST_F(MatrixMarket, KeepsALinkAndThePermissionsOfTheFileItReplaces) {
  const std::string path = file("former"), link = folder().path("link");
  if (world()->rank() == 0) {
    fs::permissions(path, fs::perms::owner_all);
    fs::create_symlink(path, link);
  }
  write_vector(link, {7});
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
  EXPECT_THAT(read_vector(path, 1), ElementsAre(7));
}

class PublicFormats : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(public_data("formats"))) GTEST_SKIP() << public_data("formats") << " is absent";
  }
  static HostMatrix read(const std::string& name) { return read_matrix(public_data("formats/" + name + ".mtx")); }
};

TEST_F(PublicFormats, OnlyContradictoryFilesAreRefused) {
  for (const auto& path : std::set<fs::path>(fs::directory_iterator(public_data("formats")), {})) {
    const char* expected = path.stem() == "Ragusa16" ? "the banner says 'pattern'" : "no error";  // it lists weights
    EXPECT_THAT(error_of([&] { read_matrix(path); }), HasSubstr(expected)) << path;
  }
}

TEST_F(PublicFormats, SymmetriesExpandToTheirGeneralTwins) {
  for (const std::string name :
       {"array_symmetric", "array_skew-symmetric", "coordinate_symmetric_row", "coordinate_skew_symmetric_row",
        "coordinate_pattern_symmetric_row", "array_hermitian", "coordinate_hermitian_row"}) {
    EXPECT_EQ(read(name), read(name + "_general")) << name;
  }
}

TEST_F(PublicFormats, HoldTheirKnownValues) {
  const HostMatrix nist =
      dense({{1, 0, 0, 6, 0}, {0, 10.5, 0, 0, 0}, {0, 0, 0.015, 0, 0}, {0, 250.5, 0, -280, 33.32}, {0, 0, 0, 0, 12}});
  for (const char* name : {"nist_ex1", "nist_ex1_freeformat", "nist_ex1_more_freeformat",
                           "windows_lineendings_nist_ex1_more_freeformat"}) {
    EXPECT_EQ(read(name), nist) << name;
  }
  for (const char* name : {"windows_newlines", "permissive_banner_leading_spaces_eye3",
                           "permissive_banner_one_percent_eye3", "matrix_coordinate_pattern_general"}) {
    EXPECT_EQ(read(name), identity(3)) << name;
  }
  EXPECT_EQ(read("matrix_array_integer_general"), dense({{1, 11}, {2, 22}, {3, 33}}));
  EXPECT_EQ(read("matrix_double"), dense({{1}, {1}, {2}}));
  EXPECT_EQ(read("vector_array"), read("vector_coordinate"));
  EXPECT_EQ(read("derived_fs_183_6_Dexp").rows[1].at(0), -3.719276202958e-07);
}

}  // namespace
}  // namespace cairn
