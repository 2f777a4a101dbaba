// <thrust/iterator/iterator_adaptor.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/iterator_adaptor.h"
