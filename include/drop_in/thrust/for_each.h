// <thrust/for_each.h>
#pragma once

#include "detail/common.h"

#include "../../impel/for_each.h"
