// <thrust/iterator/discard_iterator.h>
#pragma once

#include "../../../impel/iterator/discard_iterator.h"
#include "../detail/common.h"
