// <thrust/type_traits/is_operator_plus_function_object.h>
#pragma once

#include "../detail/type_traits.h"
