// <thrust/detail/complex/ccoshf.h>
#pragma once

#include "../../complex.h"
