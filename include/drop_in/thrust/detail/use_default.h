// <thrust/detail/use_default.h>
#pragma once

#include "../../../impel/iterator/iterator_traits.h"
#include "common.h"
