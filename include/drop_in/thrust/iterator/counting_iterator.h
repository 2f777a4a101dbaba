// <thrust/iterator/counting_iterator.h>
#pragma once

#include "../../../impel/iterator/counting_iterator.h"
#include "../detail/common.h"
