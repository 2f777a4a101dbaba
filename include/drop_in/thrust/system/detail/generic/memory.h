// <thrust/system/detail/generic/memory.h>
#pragma once

#include "../../../detail/common.h"
