// <thrust/count.h>
#pragma once

#include "detail/common.h"

#include "../../impel/count.h"
