// <thrust/detail/complex/stream.h>
#pragma once

#include "../../complex.h"
