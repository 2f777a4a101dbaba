// <thrust/iterator/reverse_iterator.h>
#pragma once

#include "../../../impel/iterator/reverse_iterator.h"
#include "../detail/common.h"
