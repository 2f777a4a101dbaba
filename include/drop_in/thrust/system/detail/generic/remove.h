// <thrust/system/detail/generic/remove.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
