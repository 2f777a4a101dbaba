// <thrust/system/detail/generic/scan_by_key.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
