// <thrust/system/detail/sequential/extrema.h>
#pragma once

#include "../../../detail/common.h"
