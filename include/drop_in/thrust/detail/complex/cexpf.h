// <thrust/detail/complex/cexpf.h>
#pragma once

#include "../../complex.h"
