// <thrust/iterator/retag.h>
#pragma once

#include "../../../impel/iterator/retag.h"
#include "../detail/common.h"
