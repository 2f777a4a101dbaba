// <thrust/detail/nv_target.h>
#pragma once

#include "common.h"
