// <thrust/detail/complex/catrigf.h>
#pragma once

#include "../../complex.h"
