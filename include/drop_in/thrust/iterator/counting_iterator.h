// <thrust/iterator/counting_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/counting_iterator.h"
