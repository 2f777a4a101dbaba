// <thrust/detail/complex/arithmetic.h>
#pragma once

#include "../../complex.h"
