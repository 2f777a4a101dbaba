// <thrust/iterator/shuffle_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/shuffle_iterator.h"
