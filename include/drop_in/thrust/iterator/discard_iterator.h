// <thrust/iterator/discard_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/discard_iterator.h"
