// <thrust/zip_function.h>
#pragma once

#include "../../impel/zip_function.h"
#include "detail/libcudacxx.h"
