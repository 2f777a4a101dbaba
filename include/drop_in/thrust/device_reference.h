// <thrust/device_reference.h>
#pragma once

#include "../../impel/device_reference.h"
#include "detail/common.h"
