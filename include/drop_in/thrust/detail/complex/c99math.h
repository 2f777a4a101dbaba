// <thrust/detail/complex/c99math.h>
#pragma once

#include "../../complex.h"
