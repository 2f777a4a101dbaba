// <thrust/detail/config/memory_resource.h>
#pragma once

#include "../config.h"
