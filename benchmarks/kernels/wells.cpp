// 500 wells of 10 to 100 segments, with 4 x 3 blocks: all in one operator, beside a loop over an operator for each.
#include "reservoir/wells.hpp"

#include "benchmarks/kernels/harness.hpp"

namespace cairn::kernels {
namespace {

constexpr int cell_unknowns = 3, segment_unknowns = 4;

struct BlockRows {
  std::vector<GlobalIndex> offsets{0}, columns;
  std::vector<double> values;

  // The last block is the diagonal one, if the blocks are square.
  void add_row(const std::vector<GlobalIndex>& row, int width, std::uint64_t& seed) {
    for (const GlobalIndex column : row) {
      columns.push_back(column);
      for (int k = 0; k < segment_unknowns * width; ++k) {
        const bool large = width == segment_unknowns && column == row.back() && k % width == (k / width + 1) % width;
        values.push_back(uniform(++seed) - 0.5 + (large ? 4 : 0));
      }
    }
    offsets.push_back(static_cast<GlobalIndex>(columns.size()));
  }
  BlockRowsInput input() const { return {offsets.data(), columns.data(), values.data()}; }
};

// Each segment perforates one cell. One segment in 25 starts a branch from anywhere above it.
struct Field {
  Index cells;
  std::vector<GlobalIndex> segment_offsets{0};
  BlockRows b, d;

  Field(Index cell_count, Range wells) : cells(cell_count) {
    for (const Index well : wells) add_well(static_cast<std::uint64_t>(well) << 32);
  }

  void add_well(std::uint64_t seed) {
    const auto below = [&](GlobalIndex limit) {
      return static_cast<GlobalIndex>(uniform(++seed) * static_cast<double>(limit));
    };
    const GlobalIndex segments = 10 + below(91);
    std::vector<std::vector<GlobalIndex>> neighbours(segments);
    for (GlobalIndex s = 1; s < segments; ++s) {
      const GlobalIndex outlet = below(25) == 0 ? below(s) : s - 1;
      neighbours[s].push_back(outlet);
      neighbours[outlet].push_back(s);
    }
    for (GlobalIndex s = 0; s < segments; ++s) {
      b.add_row({below(cells)}, cell_unknowns, seed);
      neighbours[s].push_back(s);
      d.add_row(neighbours[s], segment_unknowns, seed);
    }
    segment_offsets.push_back(segment_offsets.back() + segments);
  }

  std::shared_ptr<Wells> wells(Context& context) const {
    const auto count = static_cast<Count>(segment_offsets.size()) - 1;
    return std::make_shared<Wells>(context, WellsInput{cells, cell_unknowns, count, segment_offsets.data(),
                                                       segment_unknowns, b.input(), b.input(), d.input()});
  }
};

void add_wells(Harness& harness) {
  Context& context = harness.context();
  const Index cells = harness.settings().at_most(1'000'000);
  const Index count = smaller(500, divide_up(cells, 100));
  const Field field(cells, {0, count});
  const std::shared_ptr<Wells> all = field.wells(context);
  std::vector<std::shared_ptr<Wells>> singles(count);
  for (Index well = 0; well < count; ++well) singles[well] = Field(cells, {well, well + 1}).wells(context);

  const Array<double> x = upload(context, std::vector<double>(all->cell_rows(), 1));
  const Array<double> y = zeros<double>(context, all->cell_rows());
  const auto bytes = static_cast<double>(all->bytes());
  harness.add("wells/apply/together", [=] {
    all->apply(x, y);
    return bytes;
  });
  harness.add("wells/apply/one_by_one", [=] {
    for (const auto& single : singles) single->apply(x, y);
    return bytes;
  });
  harness.add("wells/new_values", [=, b = upload(context, field.b.values), d = upload(context, field.d.values)] {
    all->set_values(b, b, d, Memory::device);
    return bytes + static_cast<double>(2 * b.bytes() + d.bytes());
  });
}

const Family family("wells", add_wells);

}  // namespace
}  // namespace cairn::kernels
