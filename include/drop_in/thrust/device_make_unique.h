// <thrust/device_make_unique.h>
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/device_make_unique.h"

#include "detail/restore_macros.h"
