// The version of Thrust whose interface this folder gives. Names that it dropped remain.
#pragma once

#include "../../impel/version.h"

// Programs read this to learn what libcu++ and CUB have, so it is theirs where they are found.
#if !IMPEL_HAS_HIP && __has_include(<cuda/std/__cccl/version.h>)
#include <cuda/std/__cccl/version.h>
#define THRUST_VERSION (CCCL_MAJOR_VERSION * 100000 + CCCL_MINOR_VERSION * 100 + CCCL_PATCH_VERSION)
#else
#define THRUST_VERSION 300000
#endif
#define THRUST_MAJOR_VERSION (THRUST_VERSION / 100000)
#define THRUST_MINOR_VERSION (THRUST_VERSION / 100 % 1000)
#define THRUST_SUBMINOR_VERSION (THRUST_VERSION % 100)
#define THRUST_PATCH_NUMBER 0
