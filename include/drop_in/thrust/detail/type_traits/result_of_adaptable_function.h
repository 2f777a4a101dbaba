// <thrust/detail/type_traits/result_of_adaptable_function.h>
#pragma once

#include "../common.h"
