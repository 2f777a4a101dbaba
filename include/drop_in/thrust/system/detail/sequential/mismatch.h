// <thrust/system/detail/sequential/mismatch.h>
#pragma once

#include "../../../detail/common.h"
