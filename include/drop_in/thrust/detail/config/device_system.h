// <thrust/detail/config/device_system.h>
#pragma once

#include "../config.h"
