// <thrust/detail/complex/csinhf.h>
#pragma once

#include "../../complex.h"
