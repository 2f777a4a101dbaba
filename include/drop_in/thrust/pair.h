// <thrust/pair.h>
#pragma once

#include "../../impel/pair.h"
#include "detail/libcudacxx.h"
