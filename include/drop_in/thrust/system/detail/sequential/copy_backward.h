// <thrust/system/detail/sequential/copy_backward.h>
#pragma once

#include "../../../detail/common.h"
