// <thrust/zip_function.h>
#pragma once

#include "detail/libcudacxx.h"

#include "../../impel/zip_function.h"
