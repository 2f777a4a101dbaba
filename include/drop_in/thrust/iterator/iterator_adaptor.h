// <thrust/iterator/iterator_adaptor.h>
#pragma once

#include "../../../impel/iterator/iterator_adaptor.h"
#include "../detail/common.h"
