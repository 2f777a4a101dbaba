// <thrust/swap.h>
#pragma once

#include "../../impel/swap.h"
#include "detail/libcudacxx.h"
