// <thrust/detail/type_traits/has_nested_type.h>
#pragma once

#include "../member_traits.h"
