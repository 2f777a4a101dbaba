// <thrust/detail/config/host_system.h>
#pragma once

#include "../config.h"
