// <thrust/random.h>
#pragma once

#include "../../impel/random.h"
#include "detail/common.h"
