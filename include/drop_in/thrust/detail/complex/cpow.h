// <thrust/detail/complex/cpow.h>
#pragma once

#include "../../complex.h"
