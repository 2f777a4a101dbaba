// <thrust/complex.h>
#pragma once

#include "detail/libcudacxx.h"

#include "detail/hide_macros.h"

#include "../../impel/complex.h"

#include "detail/restore_macros.h"
