#include "problems/boxes.hpp"

namespace suite {
namespace {

Index points_in_box(Boxes boxes) {
  Index points = 1;
  for (int axis = 0; axis < boxes.dimensions; ++axis) points *= boxes.box_side;
  return points;
}

Index number_in_grid(Boxes boxes, Index number) {
  const Index across = boxes.grid_side / boxes.box_side;
  Index box = number / points_in_box(boxes), within = number % points_in_box(boxes), point = 0, stride = 1;
  for (int axis = 0; axis < boxes.dimensions; ++axis) {
    point += stride * (box % across * boxes.box_side + within % boxes.box_side);
    box /= across;
    within /= boxes.box_side;
    stride *= boxes.grid_side;
  }
  return point;
}

Index number_in_boxes(Boxes boxes, Index point) {
  Index number = 0, box_stride = points_in_box(boxes), stride = 1;
  for (int axis = 0; axis < boxes.dimensions; ++axis) {
    const Index along = point % boxes.grid_side;
    number += along / boxes.box_side * box_stride + along % boxes.box_side * stride;
    point /= boxes.grid_side;
    box_stride *= boxes.grid_side / boxes.box_side;
    stride *= boxes.box_side;
  }
  return number;
}

}  // namespace

RowFunction in_boxes(const RowFunction& in_grid_order, Boxes boxes) {
  return [=](Index row, Entries& entries) {
    std::size_t k = entries.size();
    in_grid_order(number_in_grid(boxes, row), entries);
    for (; k < entries.size(); ++k) entries[k].first = number_in_boxes(boxes, entries[k].first);
  };
}

}  // namespace suite
