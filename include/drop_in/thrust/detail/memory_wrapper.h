// <thrust/detail/memory_wrapper.h>
#pragma once

#include "common.h"
