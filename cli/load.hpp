// Matrices and vectors from files of any format, dealt to the ranks. Every function is collective.
#pragma once

#include <string>
#include <vector>

#include "cli/session.hpp"

namespace cli {

// What is known of a matrix's nodes before it is read; 0 where nothing is.
struct Nodes {
  int unknowns_each = 0;
  std::int64_t count = 0;

  // What the user said goes before what the file does.
  int block_size(std::int64_t rows, int stated_in_file) const;
};

struct LoadedSystem {
  Matrix a;
  int block_size = 1;
  std::vector<Vector> b;  // if the file has any
  Vector first_guess;
};

// The matrix is square, and ranks get whole nodes.
LoadedSystem load_system(Session& session, const std::string& path, Nodes nodes);

// Of any shape, with its rows and columns dealt evenly.
Matrix load_matrix(Session& session, const std::string& path);

// The file has a vector in each of at most `most` columns, or one vector as its only row.
std::vector<Vector> load_vectors(Session& session, const std::string& path, std::int64_t local_size, int most);

// For a complex system, whose file may also hold real values.
std::vector<Vector> load_complex_vectors(Session& session, const std::string& path, std::int64_t local_size, int most);

// Of a file of vectors. A complex value counts twice.
std::int64_t count_rows(Session& session, const std::string& path);

constexpr int most_right_hand_sides = 1024;

}  // namespace cli
