// <thrust/detail/complex/ctanh.h>
#pragma once

#include "../../complex.h"
