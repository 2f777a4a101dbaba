// The join primitives of every backend in the build. They stay out of the backends' own headers,
// so that other programs do not compile them.
#pragma once

#include "common/join.h"
#include "segmented.h"
