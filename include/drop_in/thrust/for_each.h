// <thrust/for_each.h>
#pragma once

#include "../../impel/for_each.h"
#include "detail/common.h"
