// <thrust/detail/complex/math_private.h>
#pragma once

#include "../../complex.h"
