#include "device/instantiate.hpp"
#include "parcsr/builder/matrix_builder_kernels.hpp"
#include "parcsr/builder/vector_builder_kernels.hpp"

namespace cairn::building {
const Instantiate<SurveyRuns, MeasureTakenRuns, AppendRuns, MakeRunKeys, ListRuns> log_kernels;
const Instantiate<FindRunWithNewEntry, ApplyRuns<StoredRows>, OffsetsFromLog, MeasureRoomInRows, InsertRuns,
                  KeyStoredEntries, KeyLogTerms, FoldTerms, ShiftIndices<Index, GlobalIndex>,
                  ShiftIndices<GlobalIndex, Index>, ReadEntries, MeasureStoredRows, ReadRows>
    matrix_builder_kernels;
const Instantiate<ApplyRuns<StoredVector>, ScatterEntries, GatherEntries> vector_builder_kernels;
}  // namespace cairn::building
