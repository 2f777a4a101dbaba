// <thrust/iterator/iterator_facade.h>
#pragma once

#include "../../../impel/iterator/iterator_facade.h"
#include "../detail/common.h"
