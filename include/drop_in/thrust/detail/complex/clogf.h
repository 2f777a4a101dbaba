// <thrust/detail/complex/clogf.h>
#pragma once

#include "../../complex.h"
