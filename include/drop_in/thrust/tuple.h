// <thrust/tuple.h>
#pragma once

#include "../../impel/tuple.h"
#include "detail/libcudacxx.h"
