// <thrust/system/detail/generic/sequence.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
