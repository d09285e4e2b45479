#pragma once

namespace cairn {

// Which points of a level a step of a smoother relaxes.
enum class Part { all, coarse, fine };

}  // namespace cairn
