// <thrust/detail/type_traits/function_traits.h>
#pragma once

#include "../common.h"
