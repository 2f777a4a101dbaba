// <thrust/detail/config/forceinline.h>
#pragma once

#include "../config.h"
