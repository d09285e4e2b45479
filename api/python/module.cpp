// cairn._core, which the package keeps to itself. cairn/_core.pyi has its types.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "api/python/solver.hpp"

using namespace cairn::python;

namespace {

PyObject* exception_for(cairn_status status) {
  switch (status) {
    case CAIRN_INVALID_INPUT:
      return PyExc_ValueError;
    case CAIRN_OUT_OF_MEMORY:
      return PyExc_MemoryError;
    case CAIRN_TOO_LARGE:
      return PyExc_OverflowError;
    case CAIRN_FILE_ERROR:
      return PyExc_OSError;
    case CAIRN_STOPPED:  // by a signal on another rank
      return PyExc_KeyboardInterrupt;
    default:
      return PyExc_RuntimeError;
  }
}

void translate(const std::exception_ptr& exception, void* /*payload*/) {
  try {
    std::rethrow_exception(exception);
  } catch (const Failure& failure) {
    PyErr_Format(exception_for(failure.status), "%s", failure.what());
  }
}

// Whether the library can read the array as it is, in the order 'C' or 'F'.
bool is_packed(nb::handle array, char order) {
  Coordinates by_rows;
  Input by_columns;
  return order == 'C' ? nb::try_cast(array, by_rows, false) : nb::try_cast(array, by_columns, false);
}

bool is_writable(nb::handle array) {
  Output output;
  return nb::try_cast(array, output, false) && reinterpret_cast<std::uintptr_t>(output.data()) % alignof(double) == 0;
}

nb::list option_names() {
  nb::list names;
  for (int k = 0; k < cairn_option_count(); ++k) names.append(get<const char*>(cairn_option_describe, k, "name"));
  return names;
}

}  // namespace

NB_MODULE(_core, module) {
  nb::set_leak_warnings(false);  // what a daemon thread holds at exit is no leak
  nb::register_exception_translator(translate);
  module.def("version", cairn_version);
  module.def("option_names", option_names);
  module.def("is_packed", is_packed);
  module.def("is_writable", is_writable);
  module.def("overlap", overlap);

  const nb::call_guard<WithoutGil> without_gil;
  const auto array = [](const char* name) { return nb::arg(name).noconvert(); };
  nb::class_<Solver>(module, "Solver")
      .def(nb::init<const char*, std::optional<int>>(), nb::arg("backend"), nb::arg("communicator").none(), without_gil)
      .def_rw("stages_host_arrays", &Solver::stages_host_arrays)
      .def("backend", &Solver::backend)
      .def("option", &Solver::option)
      .def("part_options", &Solver::part_options)
      .def("statistic", &Solver::statistic)
      .def("level_statistic", &Solver::level_statistic)
      .def("set_option", &Solver::set_option)
      .def("set_coordinates", &Solver::set_coordinates, array("coordinates"), without_gil)
      .def("set_near_null_space", &Solver::set_near_null_space, array("vectors"), without_gil)
      .def("set_null_space", &Solver::set_null_space, array("vectors"), without_gil)
      .def("set_input_vectors", &Solver::set_input_vectors, nb::arg("name"), array("vectors"), without_gil)
      .def("set_input_matrix", &Solver::set_input_matrix, nb::arg("name"), nb::arg("own_columns"), array("offsets"),
           array("columns"), array("values"), without_gil)
      .def("set_matrix", &Solver::set_matrix, array("offsets"), array("columns"), array("values"),
           array("imaginary").none(), without_gil)
      .def("setup", &Solver::setup, without_gil)
      .def("refresh", &Solver::refresh, array("values"), without_gil)
      .def("apply", &Solver::apply, array("r"), array("z"), nb::arg("transposed"), without_gil)
      .def("solve", &Solver::solve, array("b"), array("guess").none(), array("x"), without_gil)
      .def("dump", &Solver::dump, nb::arg("folder"), array("b").none(), array("guess").none(), without_gil);
}
