// Truncates a row to at most four entries in one lane's registers, with one pass over it.
#pragma once

#include "sparse/any_csr.hpp"
#include "sparse/truncation/truncation_rule.hpp"

namespace cairn {

// Its members are called in their order.
class BestFour {
 public:
  static constexpr int size = 4;

  // `place` comes from a ColumnOrder.
  CAIRN_KERNEL void offer(Index place, double value) {
    CAIRN_UNROLL
    for (int k = 0; k < size; ++k) {
      swap_if(TruncationRule::outranks(fabs(value), place, fabs(values_.at[k]), keys_.at[k]), k, place, value);
    }
  }

  // Keeps what the rule does, and returns how many.
  CAIRN_KERNEL Index apply(TruncationRule rule, ColumnOrder order) {
    Index count = 0;
    CAIRN_UNROLL
    for (int k = 0; k < size; ++k) {
      const bool passes = k == 0 || rule.passes(fabs(values_.at[k]), fabs(values_.at[0]));
      const bool kept = keys_.at[k] != none && k < rule.max_entries && passes;
      keys_.at[k] = kept ? order.column_at(keys_.at[k]) : none;
      values_.at[k] = kept ? values_.at[k] : 0;
      count += kept ? 1 : 0;
    }
    return count;
  }

  CAIRN_KERNEL void rescale_to(double former_sum) {
    double sum = 0;
    double magnitudes = 0;
    CAIRN_UNROLL
    for (const double value : values_.at) {
      sum += value;
      magnitudes += fabs(value);
    }
    const double scale = TruncationRule::rescaling(former_sum, sum, magnitudes);
    CAIRN_UNROLL
    for (double& value : values_.at) value *= scale;
  }

  // In order of column. Each row of the matrix has so many `places`.
  CAIRN_KERNEL void store(const AnyCsrView& matrix, Index row, Index places) {
    put_in_order(0, 1);
    put_in_order(2, 3);
    put_in_order(0, 2);
    put_in_order(1, 3);
    put_in_order(1, 2);
    if (places != size) {
      CAIRN_UNROLL
      for (int k = 0; k < size; ++k) {
        if (keys_.at[k] != none) matrix.set(row * places + k, keys_.at[k], values_.at[k]);
      }
    } else if (matrix.packed()) {
      matrix.fours()[row] = packed();
    } else {
      reinterpret_cast<Quad*>(matrix.columns.first)[row] = keys_;
      reinterpret_cast<FourValues*>(matrix.values.first)[row] = values_;
    }
  }

 private:
  static constexpr Index none = INT32_MAX;

  CAIRN_KERNEL PackedFour packed() const {
    const PackedEntry padding{keys_.at[0] == none ? -1 : keys_.at[0], 0};
    PackedFour four;
    CAIRN_UNROLL
    for (int k = 0; k < size; ++k)
      four.at[k] = keys_.at[k] == none ? padding : PackedEntry::of(keys_.at[k], values_.at[k]);
    return four;
  }

  CAIRN_KERNEL void swap_if(bool condition, int k, Index& key, double& value) {
    const Index own_key = keys_.at[k];
    const double own_value = values_.at[k];
    keys_.at[k] = condition ? key : own_key;
    values_.at[k] = condition ? value : own_value;
    key = condition ? own_key : key;
    value = condition ? own_value : value;
  }
  CAIRN_KERNEL void put_in_order(int first, int second) {
    swap_if(keys_.at[second] < keys_.at[first], first, keys_.at[second], values_.at[second]);
  }

  Quad keys_{{none, none, none, none}};  // places, and then columns
  FourValues values_{};
};

}  // namespace cairn
