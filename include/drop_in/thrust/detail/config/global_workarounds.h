// <thrust/detail/config/global_workarounds.h>
#pragma once

#include "../config.h"
