// <thrust/system/detail/generic/logical.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
