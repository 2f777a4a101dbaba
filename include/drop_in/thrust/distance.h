// <thrust/distance.h>
#pragma once

#include "../../impel/distance.h"
#include "detail/libcudacxx.h"
