// <thrust/detail/complex/ctanhf.h>
#pragma once

#include "../../complex.h"
