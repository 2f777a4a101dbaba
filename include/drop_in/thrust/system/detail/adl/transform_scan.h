// <thrust/system/detail/adl/transform_scan.h>
#pragma once

#include "../../../detail/common.h"
