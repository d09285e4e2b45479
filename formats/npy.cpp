#include "formats/npy.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "io/word_reader.hpp"

namespace formats {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

// What stands between `open` and `close` after the key.
std::optional<std::string_view> entry(std::string_view header, std::string_view key, std::string_view open,
                                      char close) {
  const std::string start = cairn::concatenate('\'', key, "': ", open);
  const std::size_t place = header.find(start);
  if (place == std::string_view::npos) return std::nullopt;
  header.remove_prefix(place + start.size());
  return header.substr(0, header.find(close));
}

std::optional<std::vector<Index>> parse_shape(std::string text) {
  std::replace(text.begin(), text.end(), ',', ' ');
  std::vector<std::string_view> words;
  cairn::split_words(text, words);
  std::vector<Index> shape;
  for (const std::string_view word : words) {
    if (cairn::parse_number(word, shape.emplace_back()) != std::errc() || shape.back() < 0) return std::nullopt;
  }
  return shape;
}

template <class Number>
double convert(const char* bytes, bool big_endian) {
  std::array<char, sizeof(Number)> copy{};
  std::copy_n(bytes, copy.size(), copy.begin());
  if (big_endian) std::reverse(copy.begin(), copy.end());
  Number number = 0;
  std::memcpy(&number, copy.data(), sizeof number);
  return static_cast<double>(number);
}

using Converter = double (*)(const char*, bool);
const std::map<std::string_view, Converter> converters = {
    {"f8", convert<double>},        {"f4", convert<float>},         {"i8", convert<std::int64_t>},
    {"i4", convert<std::int32_t>},  {"i2", convert<std::int16_t>},  {"i1", convert<std::int8_t>},
    {"u8", convert<std::uint64_t>}, {"u4", convert<std::uint32_t>}, {"u2", convert<std::uint16_t>},
    {"u1", convert<std::uint8_t>},  {"b1", convert<std::uint8_t>}};

std::string fault_of(std::string_view type) {
  if (type[0] == 'c') return complex_values;
  if (type[0] == 'O') return "is a pickled Python object; save a sparse matrix with scipy.sparse.save_npz";
  return "has the NumPy type " + cairn::quote(type) + "; save it as float64";
}

// Where the element that is number `index` in C's order lies in Fortran's.
Index fortran_place(const std::vector<Index>& shape, Index index) {
  Index place = 0;
  for (auto size = shape.rbegin(); size != shape.rend(); index /= *size++) place = place * *size + index % *size;
  return place;
}

}  // namespace

NpyArray parse_npy(std::string_view bytes, const std::string& what) {
  const auto require = [&](bool sound) {
    if (!sound) refuse(what, " is a NumPy array that is damaged or cut off");
  };
  require(bytes.size() >= 12 && bytes.substr(0, npy_magic.size()) == npy_magic);
  const bool first_version = bytes[6] == 1;
  const auto header_bytes =
      static_cast<std::size_t>((first_version ? convert<std::uint16_t> : convert<std::uint32_t>)(&bytes[8], false));
  bytes.remove_prefix(first_version ? 10 : 12);
  require(header_bytes <= bytes.size());
  const std::string_view header = bytes.substr(0, header_bytes), data = bytes.substr(header_bytes);

  const auto shape = parse_shape(std::string(entry(header, "shape", "(", ')').value_or("?")));
  const std::string_view descr = entry(header, "descr", "'", '\'').value_or("|record");
  require(shape && descr.size() >= 2);
  NpyArray array;
  array.shape = shape.value_or(array.shape);
  const std::string_view type = descr.substr(1);
  const auto converter = converters.find(type);
  if (converter == converters.end()) {
    if (type[0] == 'S' || type[0] == 'U')
      std::remove_copy(data.begin(), data.end(), std::back_inserter(array.text), '\0');
    array.fault = fault_of(type);
    return array;
  }

  const Index each = type[1] - '0';
  Index count = 1;
  for (const Index size : array.shape) require(!__builtin_mul_overflow(count, size, &count));
  require(static_cast<Index>(data.size()) / each == count);
  const bool fortran_order = entry(header, "fortran_order", "", ',') == "True";
  array.values.resize(count);
  for (Index k = 0; k < count; ++k) {
    array.values[k] =
        converter->second(&data[each * (fortran_order ? fortran_place(array.shape, k) : k)], descr[0] == '>');
  }
  return array;
}

Variable as_variable(const NpyArray& array) {
  if (!array.fault.empty()) return Unusable{array.fault};
  if (array.shape.size() > 2) return Unusable{"has more than two dimensions"};
  if (array.values.empty()) return Unusable{"is empty"};
  const Index rows = array.shape.empty() ? 1 : array.shape[0], count = static_cast<Index>(array.values.size());
  Dense dense = {rows, count / rows, std::vector<double>(count)};
  for (Index k = 0; k < count; ++k) dense.values[k % dense.columns * rows + k / dense.columns] = array.values[k];
  return dense;
}

}  // namespace formats
