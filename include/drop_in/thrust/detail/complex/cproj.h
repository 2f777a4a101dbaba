// <thrust/detail/complex/cproj.h>
#pragma once

#include "../../complex.h"
