// <thrust/detail/type_traits/is_thrust_pointer.h>
#pragma once

#include "../common.h"
