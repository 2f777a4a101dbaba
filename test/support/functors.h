// Functors that several files use. As one type each, they share their kernels in a joined build.
#pragma once

#include <impel/core/config.h>

namespace test {

struct is_odd {
  IMPEL_HOST_DEVICE bool operator()(int x) const { return x % 2 != 0; }
};

}  // namespace test
