// <thrust/detail/integer_traits.h>
#pragma once

#include "common.h"
