#include "parcsr/assembly/assembly_kernels.hpp"

#include "device/instantiate.hpp"
#include "parcsr/assembly/global_order_kernels.hpp"
#include "parcsr/assembly/value_plan_kernels.hpp"

namespace cairn {
const Instantiate<MarkOutgoing, ListOutgoing, ListStaying, MakeEntryKeys, FindUnsortedKey, NumberTerms, MarkFirstTerms,
                  ListEntries, FindRowOffsets>
    assembly_kernels;
const Instantiate<ExportRows, ImportValues, PutOwnedFirst> global_order_kernels;
const Instantiate<PickEntries<GlobalIndex>, PickEntries<double>, AddTerms, FindNotFiniteValue> value_plan_kernels;
}  // namespace cairn
