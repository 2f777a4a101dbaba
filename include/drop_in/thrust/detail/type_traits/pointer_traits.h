// <thrust/detail/type_traits/pointer_traits.h>
#pragma once

#include "../../../../impel/memory/pointer_traits.h"
#include "../common.h"
