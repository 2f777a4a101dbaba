// <thrust/device_free.h>
#pragma once

#include "detail/common.h"

#include "../../impel/device_free.h"
