// <thrust/iterator/shuffle_iterator.h>
#pragma once

#include "../../../impel/iterator/shuffle_iterator.h"
#include "../detail/common.h"
