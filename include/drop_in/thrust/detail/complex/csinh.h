// <thrust/detail/complex/csinh.h>
#pragma once

#include "../../complex.h"
