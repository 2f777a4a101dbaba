// <thrust/detail/complex/csqrt.h>
#pragma once

#include "../../complex.h"
