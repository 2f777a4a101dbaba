// <thrust/type_traits/is_operator_less_or_greater_function_object.h>
#pragma once

#include "../detail/type_traits.h"
