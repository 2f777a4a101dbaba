// <thrust/system/detail/sequential/reverse.h>
#pragma once

#include "../../../detail/common.h"
