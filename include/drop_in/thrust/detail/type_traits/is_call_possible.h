// <thrust/detail/type_traits/is_call_possible.h>
#pragma once

#include "../member_traits.h"
