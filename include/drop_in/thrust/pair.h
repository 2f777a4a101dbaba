// <thrust/pair.h>
#pragma once

#include "detail/libcudacxx.h"

#include "../../impel/pair.h"
