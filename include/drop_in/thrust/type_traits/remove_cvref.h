// <thrust/type_traits/remove_cvref.h>
#pragma once

#include "../detail/type_traits.h"
