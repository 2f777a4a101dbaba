// <thrust/detail/config/debug.h>
#pragma once

#include "../config.h"
