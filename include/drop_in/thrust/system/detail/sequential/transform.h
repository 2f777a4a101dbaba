// <thrust/system/detail/sequential/transform.h>
#pragma once

#include "../../../detail/common.h"
