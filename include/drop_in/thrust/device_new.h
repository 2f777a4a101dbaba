// <thrust/device_new.h>
#pragma once

#include "../../impel/device_new.h"
#include "detail/common.h"
