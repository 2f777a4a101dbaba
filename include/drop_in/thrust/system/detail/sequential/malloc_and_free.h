// <thrust/system/detail/sequential/malloc_and_free.h>
#pragma once

#include "../../../detail/common.h"
