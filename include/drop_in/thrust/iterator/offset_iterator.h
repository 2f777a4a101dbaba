// <thrust/iterator/offset_iterator.h>
#pragma once

#include "../../../impel/iterator/offset_iterator.h"
#include "../detail/common.h"
