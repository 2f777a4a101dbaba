// <thrust/type_traits/is_execution_policy.h>
#pragma once

#include "../detail/type_traits.h"
