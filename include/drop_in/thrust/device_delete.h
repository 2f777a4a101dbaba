// <thrust/device_delete.h>
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/device_delete.h"

#include "detail/restore_macros.h"
