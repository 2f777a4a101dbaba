// <thrust/iterator/offset_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/offset_iterator.h"
