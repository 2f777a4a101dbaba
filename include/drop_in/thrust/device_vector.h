// <thrust/device_vector.h>
#pragma once

#include "detail/common.h"

#include "../../impel/device_vector.h"
