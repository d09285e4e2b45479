#include "amg/defaults/survey_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SurveyRows, MeasureSumDefects> survey_kernels;
}
