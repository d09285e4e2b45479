// PETSc's binary format: matrices and vectors one after the other, as big-endian numbers.
#pragma once

#include <fstream>
#include <string_view>

#include "formats/contents.hpp"

namespace formats {

// Consecutive rows, with global columns from 0.
struct CsrRows {
  std::vector<Index> offsets, columns;
  std::vector<double> values;
};

class PetscFile {
 public:
  // The bytes of an integer in a file that starts with `head`, or 0 if that is not PETSc's.
  static int integer_bytes(std::string_view head);

  // A part is the number of an object in the file, from 1.
  explicit PetscFile(Source source);

  // These are of the chosen matrix, or of the only one.
  Index rows() const { return matrix().rows; }
  Index columns() const { return matrix().columns; }
  CsrRows read_rows(Index first, Index count);
  // The vector that follows it, if one does.
  Dense read_right_hand_side();
  // As the ".info" file beside it says, or else 1.
  int block_size() const;

  // The chosen object, or the right-hand side of a file with a sparse matrix, or else all objects side by side.
  Dense read_vectors();

 private:
  struct Object {
    enum class Kind { sparse, dense, vector } kind;
    Index rows, columns, entries;
    Index start;  // the first byte after its header
  };

  void list_objects(Index file_bytes);
  const Object& matrix() const;
  void append_columns(const Object& object, Dense& dense);
  std::vector<Index> read_integers(Index start, Index count);
  template <class Stored, class Value>
  std::vector<Value> read(Index start, Index count);

  Source source_;
  std::ifstream file_;
  Index integer_bytes_ = 0;
  std::vector<Object> objects_;
  const Object* chosen_ = nullptr;
};

}  // namespace formats
