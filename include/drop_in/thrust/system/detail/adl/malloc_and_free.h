// <thrust/system/detail/adl/malloc_and_free.h>
#pragma once

#include "../../../detail/common.h"
