// A product whose blocks are 6 x 6, as on the coarse levels of elasticity. A warp shares a run of a row's blocks, so
// its lanes read the same factors and neighbouring numbers. Those of MultiplyBlocks each read a place of their own.
#pragma once

#include "amg/setup/aggregation/block_layout.hpp"
#include "device/bits.hpp"
#include "device/loads.hpp"

namespace cairn {

// Takes the terms of the rows that `right` holds, as MultiplyBlocks does. A group has at least `pairs` lanes, each of
// which adds up two columns.
struct MultiplySquareBlocks {
  static constexpr int most_lanes = 32;
  using Widths = Lanes<most_lanes>;
  static constexpr bool uses_scratch = true;
  static constexpr int size = 6, pairs = size / 2, depth = 3;

  // `depth` columns of a left block, and where the rows that they multiply lie, in pairs.
  struct alignas(16) Term {
    std::uint32_t blocks;  // a bit for each block of the run that those rows have
    Index first, row_length;
    alignas(16) double factors[size][depth];
  };

  BlockLayout left, right, product;
  int turns;  // so many groups share a row, and take its runs in turn

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index item) const {
    const Index node = product.held.first + item / turns;
    const Range inner = left.blocks_towards(node, right);
    const bool adds = right.held.first > 0;
    if (adds && inner.size() == 0) return;
    const Range blocks = product.outline.entries(node);
    const int length = lanes.size() / pairs;
    CAIRN_NO_UNROLL
    for (const Index first :
         Range{product.blocks_to_fill(node).first + item % turns * length, blocks.last, turns * length}) {
      const Range run{first, smaller(first + length, blocks.last)};
      const Sums sums = add_up(lanes, node, inner, run);
      if (lanes.rank() < run.size() * pairs) store(sums, product.strips(blocks, first), lanes.rank(), adds);
    }
  }

 private:
  static constexpr int batch = 2;  // of terms whose loads go out together

  struct __attribute__((aligned(16), may_alias)) Pair {
    double at[2];
  };
  struct Sums {
    Pair lines[size] = {};
  };

  // Each lane looks one term up, and those that meet the run are listed in scratch.
  template <class Group>
  CAIRN_KERNEL Sums add_up(Group lanes, Index node, Range inner, Range run) const {
    const Strips factors = left.strips(left.outline.entries(node), inner.first);
    const int parts = left.width / depth;
    auto* const terms = reinterpret_cast<Term*>(lanes.scratch());
    Sums sums;
    CAIRN_NO_UNROLL
    for (const Index first : Range{0, inner.size() * parts, lanes.size()}) {
      const Index number = first + lanes.rank();
      Term term{};
      if (number < inner.size() * parts) {
        term = find(left.outline.columns[inner.first + number / parts], number % parts * depth, run);
      }
      const Tally tally = lanes.count_before(term.blocks != 0);
      lanes.sync();
      if (term.blocks != 0) {
        CAIRN_UNROLL
        for (int k = 0; k < size * depth; ++k) {
          term.factors[k / depth][k % depth] = factors[k / depth][number * depth + k % depth];
        }
        terms[tally.before] = term;
      }
      lanes.sync();
      CAIRN_NO_UNROLL
      for (const Index k : Range{0, tally.total, batch}) add_batch(lanes.rank(), terms + k, tally.total - k, sums);
    }
    return sums;
  }

  // Without its factors. Each block of a right row is one of the product's row too.
  CAIRN_KERNEL Term find(Index node, int line, Range run) const {
    const Index* const keys = right.outline.columns;
    const Range blocks = right.outline.entries(node);
    Index next = first_not_below(keys, blocks, product.outline.columns[run.first]);
    const Strips strips = right.strips(blocks, next, line);
    Term term{0, static_cast<Index>(strips.values - right.values) / 2, strips.row_length / 2, {}};
    Index key = next < blocks.last ? keys[next] : -1;
    CAIRN_NO_UNROLL
    for (const Index k : Range{0, run.size()}) {
      if (key != product.outline.columns[run.first + k]) continue;
      term.blocks |= 1U << k;
      key = ++next < blocks.last ? keys[next] : -1;
    }
    return term;
  }

  CAIRN_KERNEL void add_batch(int lane, const Term* terms, Index count, Sums& sums) const {
    const auto* const values = reinterpret_cast<const Pair*>(right.values);
    const std::uint32_t own_block = 1U << lane / pairs;
    Pair operands[batch][depth];
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) {
      const Term& term = terms[b < count ? b : 0];
      const bool meets = b < count && (term.blocks & own_block) != 0;
      const Index place = term.first + count_bits(term.blocks & (own_block - 1)) * pairs + lane % pairs;
      CAIRN_UNROLL
      for (int k = 0; k < depth; ++k) operands[b][k] = meets ? values[place + k * term.row_length] : Pair{};
    }
    send_loads();
    CAIRN_UNROLL
    for (int b = 0; b < batch; ++b) add(terms[b < count ? b : 0], operands[b], sums);
  }

  CAIRN_KERNEL static void add(const Term& term, const Pair (&operands)[depth], Sums& sums) {
    CAIRN_UNROLL
    for (int line = 0; line < size; ++line) {
      CAIRN_UNROLL
      for (int k = 0; k < depth; ++k) {
        sums.lines[line].at[0] += term.factors[line][k] * operands[k].at[0];
        sums.lines[line].at[1] += term.factors[line][k] * operands[k].at[1];
      }
    }
  }

  CAIRN_KERNEL static void store(const Sums& sums, Strips strips, int pair, bool adds) {
    CAIRN_UNROLL
    for (int line = 0; line < size; ++line) {
      Pair& stored = reinterpret_cast<Pair*>(strips[line])[pair];
      const Pair former = adds ? stored : Pair{};
      stored = {{sums.lines[line].at[0] + former.at[0], sums.lines[line].at[1] + former.at[1]}};
    }
  }
};

}  // namespace cairn
