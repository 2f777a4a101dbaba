// <thrust/system/detail/generic/unique_by_key.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
