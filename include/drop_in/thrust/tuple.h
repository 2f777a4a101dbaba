// <thrust/tuple.h>
#pragma once

#include "detail/libcudacxx.h"

#include "../../impel/tuple.h"
