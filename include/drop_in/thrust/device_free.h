// <thrust/device_free.h>
#pragma once

#include "../../impel/device_free.h"
#include "detail/common.h"
