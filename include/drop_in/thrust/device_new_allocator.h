// <thrust/device_new_allocator.h>
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/device_new_allocator.h"

#include "detail/restore_macros.h"
