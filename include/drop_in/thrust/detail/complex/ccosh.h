// <thrust/detail/complex/ccosh.h>
#pragma once

#include "../../complex.h"
