#include "amg/defaults/survey_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/rows/long_rows.hpp"

namespace cairn {
const Instantiate<OnRowsOfLength<SurveyRows>, MeasureSumDefects> survey_kernels;
}
