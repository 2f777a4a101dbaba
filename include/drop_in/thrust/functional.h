// <thrust/functional.h>
#pragma once

#include "../../impel/functional.h"
#include "detail/libcudacxx.h"
