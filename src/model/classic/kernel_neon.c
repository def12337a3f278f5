#if defined(__aarch64__)
#include "base/lanes_neon.h"
#include "model/classic/kernel_lanes.h"

LANES_TARGET void pull_neon(const Survey *survey, Pull *pull)
{
    pull_lanes(survey, pull);
}
#endif
