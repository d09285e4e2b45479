#include "amg/setup/survey_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SurveyRows, MeasureLeaks> survey_kernels;
}
