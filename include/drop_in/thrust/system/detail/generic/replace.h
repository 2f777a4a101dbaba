// <thrust/system/detail/generic/replace.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
