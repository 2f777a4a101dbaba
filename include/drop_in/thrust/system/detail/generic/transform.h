// <thrust/system/detail/generic/transform.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
