// <thrust/detail/config/host_device.h>
#pragma once

#include "../config.h"
