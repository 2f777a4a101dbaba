// <thrust/functional.h>
#pragma once

#include "detail/libcudacxx.h"

#include "../../impel/functional.h"
