// <thrust/detail/modern_gcc_required.h>
#pragma once

#include "config.h"
