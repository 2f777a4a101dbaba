// <thrust/detail/type_traits/pointer_traits.h>
#pragma once

#include "../common.h"

#include "../../../../impel/memory/pointer_traits.h"
