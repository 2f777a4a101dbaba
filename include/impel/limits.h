// Only this header declares the name, which is ambiguous in a file that also uses namespace std.
#pragma once

#include "core/limits.h"

IMPEL_NAMESPACE_BEGIN

/// std::numeric_limits. You may specialise either.
template <class T>
struct numeric_limits : std::numeric_limits<T> {};

IMPEL_NAMESPACE_END
