// <thrust/system/detail/generic/scan.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
