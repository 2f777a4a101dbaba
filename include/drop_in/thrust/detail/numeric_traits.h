// <thrust/detail/numeric_traits.h>
#pragma once

#include "common.h"
