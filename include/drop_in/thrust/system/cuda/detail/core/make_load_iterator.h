// <thrust/system/cuda/detail/core/make_load_iterator.h>
#pragma once

#include "load_iterator.h"
