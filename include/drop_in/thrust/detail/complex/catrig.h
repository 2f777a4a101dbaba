// <thrust/detail/complex/catrig.h>
#pragma once

#include "../../complex.h"
