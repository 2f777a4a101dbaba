// <thrust/swap.h>
#pragma once

#include "detail/libcudacxx.h"

#include "../../impel/swap.h"
