// <thrust/tuple.h>
#pragma once

#include "../../impel/tuple.h"
#include "detail/common.h"
