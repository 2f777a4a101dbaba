// <thrust/device_vector.h>
#pragma once

#include "../../impel/device_vector.h"
#include "detail/common.h"
