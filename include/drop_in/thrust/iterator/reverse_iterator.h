// <thrust/iterator/reverse_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/reverse_iterator.h"
