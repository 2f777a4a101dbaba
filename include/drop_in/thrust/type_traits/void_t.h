// <thrust/type_traits/void_t.h>
#pragma once

#include "../detail/type_traits.h"
