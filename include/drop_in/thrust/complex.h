// <thrust/complex.h>
#pragma once

#include "../../impel/complex.h"
#include "detail/libcudacxx.h"
