// <thrust/advance.h>
#pragma once

#include "../../impel/advance.h"
#include "detail/libcudacxx.h"
