// For files that call cuda::std::get on the tuples of a zip_iterator. Needs libcu++.
#pragma once

#include "core/cuda_std.h"
