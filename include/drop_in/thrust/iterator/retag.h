// <thrust/iterator/retag.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/retag.h"
