// <thrust/detail/static_map.h>
#pragma once

#include "common.h"
