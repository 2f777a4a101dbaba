// <thrust/detail/type_traits/is_commutative.h>
#pragma once

#include "../common.h"
