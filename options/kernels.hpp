// Choices between kernels that give the same result.
#pragma once

namespace cairn {

enum class TruncationPath { automatic, warp, thread, general };
enum class Provider { cairn, vendor };

}  // namespace cairn
