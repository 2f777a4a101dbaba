// <thrust/distance.h>
#pragma once

#include "detail/libcudacxx.h"

#include "../../impel/distance.h"
