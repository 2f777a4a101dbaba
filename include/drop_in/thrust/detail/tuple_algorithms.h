// <thrust/detail/tuple_algorithms.h>
#pragma once

#include "common.h"
