#include "device/instantiate.hpp"
#include "amg/setup/grid_kernels.hpp"

namespace cairn {
const Instantiate<StudyRows, SurveyRows> grid_kernels;
}
