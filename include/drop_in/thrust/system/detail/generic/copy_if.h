// <thrust/system/detail/generic/copy_if.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
