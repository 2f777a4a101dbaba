// <thrust/detail/type_traits/has_trivial_assign.h>
#pragma once

#include "../common.h"
