#include <gmock/gmock.h>

#include "io/file_input.hpp"
#include "io/text_file.hpp"
#include "tests/parcsr/read_whole.hpp"
#include "tests/support/files.hpp"

namespace cairn {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class IjFiles : public ::testing::Test {
 protected:
  // Returns the stem.
  std::string write(const std::vector<std::string>& parts) {
    const std::string name = concatenate("set", sets_++);
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (!parts[part].empty()) folder_.write(concatenate(name, ".0000", part), parts[part]);
    }
    return folder_.path(name);
  }
  std::string matrix_error(const std::vector<std::string>& parts) {
    return error_of([&] { read_matrix(write(parts)); });
  }
  std::string vector_error(const std::vector<std::string>& parts, Count size) {
    return error_of([&] { read_vector(write(parts), size); });
  }

 private:
  ScratchFolder folder_;
  int sets_ = 0;
};

TEST_F(IjFiles, AnyNumberOfPartsGivesTheSameMatrix) {
  const std::string first = "0 0 2\n0 1 -1\n", second = "1 1 2\n1 0 -1\n1 2 -1\n", third = "2 2 2\n2 1 -1\n";
  EXPECT_EQ(read_matrix(write({"0 2 0 2\n" + first + second + third})), tridiagonal(3));
  EXPECT_EQ(read_matrix(write({"0 1 0 1\n" + first + second, "2 2 2 2\n" + third})), tridiagonal(3));
  EXPECT_EQ(read_matrix(write({"0 -1 0 -1", "0 0 0 1\n" + first, "1 2 2 2\n" + second + third, "0 -1 0 -1"})),
            tridiagonal(3));
}

TEST_F(IjFiles, RowsAndColumnsEachCountFromTheirFirst) {
  EXPECT_EQ(read_matrix(write({"7 7 -2 -1\n7 0 5\n", "8 8 0 0\n8 -2 6\n"})), dense({{0, 0, 5}, {6, 0, 0}}));
  EXPECT_EQ(read_matrix(write({"5000000000 5000000000 1 1\n5000000000 1 3\n"})), dense({{3}}));
}

TEST_F(IjFiles, OwnEntriesReplaceAndThoseOfOtherPartsAdd) {
  EXPECT_EQ(read_matrix(write({"0 0 0 0\n1 1 10\n0 0 1\n0 0 2\n1 1 20\n", "1 1 1 1\n1 1 3\n0 0 40\n"})),
            dense({{42, 0}, {0, 33}}));
  const std::string in_pieces = write({"0 0 0 0\n1 1 10\n0 0 1\n0 0 2\n1 1 20\n", "1 1 1 1\n1 1 3\n0 0 40\n"});
  EXPECT_EQ(read_matrix(in_pieces, 1), dense({{42, 0}, {0, 33}}));
  EXPECT_THAT(read_vector(write({"1 2\n3 10\n1 7\n2 2\n1 1\n", "3 3\n3 3\n1 20\n"}), 3), ElementsAre(21, 2, 13));
}

TEST_F(IjFiles, VectorMayStateTheRowAfterItsLast) {
  EXPECT_THAT(read_vector(write({"0 2\n0 1\n1 2\n", "2 3\n2 3\n"}), 3), ElementsAre(1, 2, 3));
  EXPECT_THAT(read_vector(write({"0 2\n0 1\n1 2\n"}), 2), ElementsAre(1, 2));
}

TEST_F(IjFiles, SavedTextAndGzipReadTheSame) {
  const std::string stem =
      write({"\xEF\xBB\xBF"
             "0 0\t0 0\r\n\r\n 0 0 +2.0D+00 \r\n0 1 -1"});
  world()->together([&] {
    if (world()->rank() != 0) return;
    WholeFileWriter file(stem + ".00001.gz");
    file.write("1 1 1 1\n1 0 -1\n1 1 2\n");
    file.commit();
  });
  EXPECT_EQ(read_matrix(stem), tridiagonal(2));
}

TEST_F(IjFiles, AsManyRanksAsWroteKeepTheirRowsUnlessBlocksWouldSplit) {
  std::vector<std::string> parts;
  for (int rank = 0; rank < world()->size(); ++rank) {
    const int first = rank * rank, last = (rank + 1) * (rank + 1) - 1;
    parts.push_back(concatenate(first, " ", last, " ", first, " ", last, "\n"));
  }
  const std::string stem = write(parts);
  EXPECT_EQ(read_matrix_file(*world(), stem, 0).local_rows, 2 * world()->rank() + 1);
  EXPECT_EQ(read_matrix_file(*world(), stem, world()->size()).local_rows, world()->size());
}

TEST_F(IjFiles, BrokenSetsAreRefusedWithTheCause) {
  EXPECT_THAT(matrix_error({"0 0 0 0\n0 1 1\n"}), HasSubstr("line 2: column 1 is out of range"));
  EXPECT_THAT(matrix_error({"0 0 0 0\n0 1 1\n"}), HasSubstr(".00001 is missing"));
  EXPECT_THAT(matrix_error({"0 0 0 0\n", "", "2 2 2 2\n"}), HasSubstr(".00001 is missing"));
  EXPECT_THAT(matrix_error({"0 3 0 3\n", "2 3 2 3\n"}),
              HasSubstr("starts at row 2, but the files before it end at row 3"));
  EXPECT_THAT(matrix_error({"0 1 0 1\n0 0 1\n1 1"}), HasSubstr("line 3: expected a row, a column and a value"));
  EXPECT_THAT(matrix_error({"0 1 0 1\n0 0 1,5\n"}), HasSubstr("use a decimal point"));
  EXPECT_THAT(matrix_error({"0 1\n0 1\n"}), HasSubstr("line 1: expected a matrix's first and last row"));
  EXPECT_THAT(matrix_error({"5 1 0 1\n"}), HasSubstr("the last row, 1, comes before the first, 5"));
  EXPECT_THAT(matrix_error({"0 1999999999 0 1999999999\n0 0 1\n"}), HasSubstr("with only 1 entries"));
  EXPECT_THAT(matrix_error({"0 9223372036854775807 0 0\n"}), HasSubstr("beyond the limit"));
  EXPECT_THAT(vector_error({"0 2\n0 1\n1 1\n"}, 3), HasSubstr("has no value for its row 2; it may be cut off"));
  EXPECT_THAT(vector_error({"0 0\n0 1\n", "1 1\n1 1\n"}, 1), HasSubstr("holds 2 values, but a vector of 1 is needed"));
  EXPECT_THAT(error_of([&] { read_matrix(write({"0 0 0 0\n"}) + ".00000"); }), HasSubstr("without the ending .00000"));
}

TEST_F(IjFiles, PublicSetsSatisfyTheirEquations) {
  const auto path = [](const std::string& name) { return public_data("ij/" + name).string(); };
  if (!std::filesystem::exists(path(""))) GTEST_SKIP() << path("") << " is absent";

  // A is diagonal and b is its diagonal, once the entries for other ranks have been added to both.
  const HostMatrix diagonal = read_matrix(path("tstoffd/A_tstoffd"));
  const std::vector<double> b = read_vector(path("tstoffd/b_tstoffd"), 40);
  for (int row = 0; row < 40; ++row) EXPECT_EQ(diagonal.rows.at(row), (HostRow{{row, b[row]}})) << row;
  EXPECT_EQ(b[5], 4);

  EXPECT_EQ(read_matrix(path("tucker21935/IJ.A")).height(), 21936);
  EXPECT_EQ(read_matrix(path("test/test.A")).width, 23);
  EXPECT_EQ(read_vector(path("test/test.b"), 23).front(), 4);
  EXPECT_EQ(read_vector(path("beam_hex_dof459_np2/rbms.0"), 459).at(457), -7.5);
}

}  // namespace
}  // namespace cairn
