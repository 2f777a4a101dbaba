// <thrust/system/detail/generic/find.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
