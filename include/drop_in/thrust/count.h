// <thrust/count.h>
#pragma once

#include "../../impel/count.h"
#include "detail/common.h"
