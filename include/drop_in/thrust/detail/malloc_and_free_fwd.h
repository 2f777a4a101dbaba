// <thrust/detail/malloc_and_free_fwd.h>
#pragma once

#include "common.h"
