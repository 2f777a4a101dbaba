// <thrust/detail/complex/cexp.h>
#pragma once

#include "../../complex.h"
