// <thrust/detail/algorithm_wrapper.h>
#pragma once

#include "common.h"
