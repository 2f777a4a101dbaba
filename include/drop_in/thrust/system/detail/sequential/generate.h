// <thrust/system/detail/sequential/generate.h>
#pragma once

#include "../../../detail/common.h"
