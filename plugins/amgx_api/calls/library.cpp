// The calls that concern no object, and those that have nothing to do.
#include "plugins/amgx_api/errors.hpp"

using namespace cairn::amgx;

AMGX_RC AMGX_get_api_version(int* major, int* minor) {
  return guard(__func__, [&] {
    required(major, "major") = 1;
    required(minor, "minor") = 0;
  });
}

AMGX_RC AMGX_get_build_info_strings(char** version, char** date, char** time) {
  return guard(__func__, [&] {
    static std::string name = std::string("Cairn ") + cairn_version(), none;
    required(version, "version") = name.data();
    required(date, "date") = required(time, "time") = none.data();
  });
}

AMGX_RC AMGX_write_parameters_description(char* /*path*/, AMGX_GET_PARAMS_DESC_FLAG /*form*/) {
  return guard(__func__, [] { throw Failure(AMGX_RC_NOT_IMPLEMENTED, "'cairn options' lists Cairn's own options"); });
}

AMGX_RC AMGX_initialize() { return AMGX_RC_OK; }
AMGX_RC AMGX_initialize_plugins() { return AMGX_RC_OK; }
AMGX_RC AMGX_finalize() { return AMGX_RC_OK; }
AMGX_RC AMGX_finalize_plugins() { return AMGX_RC_OK; }
AMGX_RC AMGX_install_signal_handler() { return AMGX_RC_OK; }
AMGX_RC AMGX_reset_signal_handler() { return AMGX_RC_OK; }
AMGX_RC AMGX_vector_bind(AMGX_vector_handle, AMGX_matrix_handle) { return AMGX_RC_OK; }
AMGX_RC AMGX_matrix_set_boundary_separation(AMGX_matrix_handle, int) { return AMGX_RC_OK; }
AMGX_RC AMGX_matrix_attach_coloring(AMGX_matrix_handle, int*, int, int) { return AMGX_RC_OK; }
