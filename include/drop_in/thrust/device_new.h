// <thrust/device_new.h>
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/device_new.h"

#include "detail/restore_macros.h"
