// <thrust/limits.h>
#pragma once

#include "detail/libcudacxx.h"

#include "detail/hide_macros.h"

#include "../../impel/limits.h"

#include "detail/restore_macros.h"
