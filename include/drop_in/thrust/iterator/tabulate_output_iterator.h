// <thrust/iterator/tabulate_output_iterator.h>
#pragma once

#include "../../../impel/iterator/tabulate_output_iterator.h"
#include "../detail/common.h"
