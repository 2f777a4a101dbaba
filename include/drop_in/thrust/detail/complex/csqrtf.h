// <thrust/detail/complex/csqrtf.h>
#pragma once

#include "../../complex.h"
