// <thrust/detail/complex/clog.h>
#pragma once

#include "../../complex.h"
