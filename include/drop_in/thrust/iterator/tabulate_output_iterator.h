// <thrust/iterator/tabulate_output_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/tabulate_output_iterator.h"
