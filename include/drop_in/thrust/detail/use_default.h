// <thrust/detail/use_default.h>
#pragma once

#include "common.h"

#include "../../../impel/iterator/iterator_traits.h"
