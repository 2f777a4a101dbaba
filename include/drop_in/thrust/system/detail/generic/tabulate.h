// <thrust/system/detail/generic/tabulate.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
