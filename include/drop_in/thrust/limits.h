// <thrust/limits.h>
#pragma once

#include "../../impel/limits.h"
#include "detail/libcudacxx.h"
