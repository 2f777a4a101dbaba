// What `clang --hipstdpar` includes before every file.
#pragma once

#include "../../../detail/common.h"

#include "../../../detail/hide_macros.h"

#include "../../../../../impel/stdpar/overloads.h"

#if defined(__HIPSTDPAR__)
#include "../../../../../impel/stdpar/math.h"
#endif
#if defined(__HIPSTDPAR_INTERPOSE_ALLOC__)
#include "../../../../../impel/stdpar/interposed.h"
#endif

#include "../../../detail/restore_macros.h"
