// <thrust/device_reference.h>
#pragma once

#include "detail/common.h"

#include "../../impel/device_reference.h"
