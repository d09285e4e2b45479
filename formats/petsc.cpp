#include "formats/petsc.hpp"

#include <endian.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <numeric>
#include <type_traits>
#include <utility>

#include "io/word_reader.hpp"

namespace formats {
namespace {

constexpr Index matrix_class = 1211216, vector_class = 1211214, dense_entries = -1, value_bytes = sizeof(double);

template <class Number>
Number from_big_endian(const char* bytes) {
  std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t> bits = 0;
  std::memcpy(&bits, bytes, sizeof bits);
  bits = sizeof bits == 4 ? be32toh(bits) : be64toh(bits);
  Number number = 0;
  std::memcpy(&number, &bits, sizeof number);
  return number;
}

bool is_class(Index number) { return number == matrix_class || number == vector_class; }

}  // namespace

int PetscFile::integer_bytes(std::string_view head) {
  if (head.size() < 8) return 0;
  if (is_class(from_big_endian<std::int32_t>(head.data()))) return 4;
  return is_class(from_big_endian<std::int64_t>(head.data())) ? 8 : 0;
}

PetscFile::PetscFile(Source source) : source_(std::move(source)), file_(source_.path, std::ios::binary) {
  std::string head(8, '\0');
  file_.read(head.data(), 8);
  integer_bytes_ = file_ ? integer_bytes(head) : 0;
  if (integer_bytes_ == 0) refuse(source_.path, " is not in PETSc's binary format");
  list_objects(static_cast<Index>(std::filesystem::file_size(source_.path)));
  if (source_.part.empty()) return;
  std::size_t number = 0;
  if (cairn::parse_number(source_.part, number) != std::errc() || number < 1 || number > objects_.size()) {
    refuse(source_.path, " holds PETSc objects 1 to ", objects_.size(), ", and no ", cairn::quote(source_.part));
  }
  chosen_ = &objects_[number - 1];
}

// The format does not say what its values are. Those of another size show in that the objects do not fill the file.
void PetscFile::list_objects(Index file_bytes) {
  Index position = 0;
  const auto require = [&](bool sound) {
    if (sound) return;
    refuse(source_.path, " is a PETSc binary file that is cut off or damaged near byte ", position,
           ", or whose values are not real doubles");
  };
  const auto skip = [&](Index count, Index bytes_each) {
    require(count >= 0 && (bytes_each == 0 || count <= (file_bytes - position) / bytes_each));
    return std::exchange(position, position + count * bytes_each);
  };
  const auto next_integer = [&] { return read_integers(skip(1, integer_bytes_), 1).front(); };

  while (position < file_bytes) {
    const Index kind = next_integer();
    require(is_class(kind));
    const Index rows = next_integer(), columns = kind == matrix_class ? next_integer() : 1;
    const Index entries = kind == matrix_class ? next_integer() : dense_entries;
    Object object = {Object::Kind::sparse, rows, columns, entries, position};
    require(columns >= 0);
    if (entries == dense_entries) {
      object.kind = kind == matrix_class ? Object::Kind::dense : Object::Kind::vector;
      require(columns > 0 && columns < file_bytes);
      skip(rows, columns * value_bytes);
    } else {
      skip(rows, integer_bytes_);
      skip(entries, integer_bytes_ + value_bytes);
    }
    objects_.push_back(object);
  }
}

const PetscFile::Object& PetscFile::matrix() const {
  const auto is_sparse = [](const Object& object) { return object.kind == Object::Kind::sparse; };
  if (chosen_ != nullptr) {
    if (!is_sparse(*chosen_)) refuse("PETSc object ", source_.part, " of ", source_.path, " is not a sparse matrix");
    return *chosen_;
  }
  const auto first = std::find_if(objects_.begin(), objects_.end(), is_sparse);
  if (first == objects_.end()) refuse(source_.path, " is a PETSc binary file with no sparse matrix");
  if (const auto second = std::find_if(first + 1, objects_.end(), is_sparse); second != objects_.end()) {
    refuse(source_.path, " is a PETSc binary file with several matrices; choose one by its place, as in ", source_.path,
           ":", first - objects_.begin() + 1, " or :", second - objects_.begin() + 1);
  }
  return *first;
}

CsrRows PetscFile::read_rows(Index first, Index count) {
  const Object& a = matrix();
  const std::vector<Index> lengths = read_integers(a.start, a.rows);
  Index total = 0;
  for (const Index length : lengths) {
    if (length < 0 || length > a.entries - total) refuse(source_.path, " has rows longer than its header says");
    total += length;
  }
  if (total != a.entries) refuse(source_.path, " has ", total, " entries in its rows, but its header says ", a.entries);

  CsrRows rows;
  rows.offsets.resize(count + 1);
  std::partial_sum(lengths.begin() + first, lengths.begin() + first + count, rows.offsets.begin() + 1);
  const Index before = std::accumulate(lengths.begin(), lengths.begin() + first, Index{0});
  const Index columns_start = a.start + a.rows * integer_bytes_;
  const Index values_start = columns_start + a.entries * integer_bytes_;
  rows.columns = read_integers(columns_start + before * integer_bytes_, rows.offsets.back());
  rows.values = read<double, double>(values_start + before * value_bytes, rows.offsets.back());
  return rows;
}

Dense PetscFile::read_right_hand_side() {
  Dense b;
  const Object* next = &matrix() + 1;
  if (next != objects_.data() + objects_.size() && next->kind != Object::Kind::sparse) append_columns(*next, b);
  return b;
}

int PetscFile::block_size() const {
  std::ifstream info(source_.path + ".info");
  for (std::string word; info >> word;) {
    if (int size = 0; word == "-matload_block_size" && info >> size && size > 0) return size;
  }
  return 1;
}

Dense PetscFile::read_vectors() {
  Dense vectors;
  for (const Object& object : objects_) {
    if (chosen_ != nullptr && chosen_ != &object) continue;
    if (object.kind == Object::Kind::sparse) return read_right_hand_side();
    append_columns(object, vectors);
  }
  return vectors;
}

// A dense matrix is stored by rows.
void PetscFile::append_columns(const Object& object, Dense& dense) {
  if (dense.columns > 0 && dense.rows != object.rows) {
    refuse(source_.path, " holds PETSc vectors of ", dense.rows, " and of ", object.rows,
           " values; choose one by its place, as in ", source_.path, ":1");
  }
  const std::vector<double> values = read<double, double>(object.start, object.rows * object.columns);
  dense.rows = object.rows;
  dense.columns += object.columns;
  for (Index column = 0; column < object.columns; ++column) {
    for (Index row = 0; row < object.rows; ++row) dense.values.push_back(values[row * object.columns + column]);
  }
}

std::vector<Index> PetscFile::read_integers(Index start, Index count) {
  return integer_bytes_ == 4 ? read<std::int32_t, Index>(start, count) : read<std::int64_t, Index>(start, count);
}

template <class Stored, class Value>
std::vector<Value> PetscFile::read(Index start, Index count) {
  constexpr Index piece = 1 << 15, size = sizeof(Stored);
  std::vector<Value> values(count);
  std::vector<char> bytes(std::min(count, piece) * size);
  file_.seekg(start);
  for (Index done = 0; done < count; done += piece) {
    const Index now = std::min(piece, count - done);
    if (!file_.read(bytes.data(), now * size)) refuse("cannot read ", source_.path);
    for (Index k = 0; k < now; ++k) values[done + k] = from_big_endian<Stored>(&bytes[k * size]);
  }
  return values;
}

}  // namespace formats
