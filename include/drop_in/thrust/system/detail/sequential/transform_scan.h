// <thrust/system/detail/sequential/transform_scan.h>
#pragma once

#include "../../../detail/common.h"
