// <thrust/type_traits/logical_metafunctions.h>
#pragma once

#include "../detail/type_traits.h"
