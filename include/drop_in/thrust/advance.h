// <thrust/advance.h>
#pragma once

#include "detail/libcudacxx.h"

#include "../../impel/advance.h"
