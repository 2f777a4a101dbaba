// <thrust/iterator/iterator_facade.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/iterator_facade.h"
