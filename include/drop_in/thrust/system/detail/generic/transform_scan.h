// <thrust/system/detail/generic/transform_scan.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
