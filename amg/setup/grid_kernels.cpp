#include "amg/setup/grid_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<StudyRows, SurveyRows, MeasureLeaks> grid_kernels;
}
