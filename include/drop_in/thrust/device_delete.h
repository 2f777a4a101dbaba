// <thrust/device_delete.h>
#pragma once

#include "../../impel/device_delete.h"
#include "detail/common.h"
