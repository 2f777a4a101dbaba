// <thrust/detail/type_traits/has_member_function.h>
#pragma once

#include "../member_traits.h"
