// <thrust/equal.h>
#pragma once

#include "../../impel/equal.h"
#include "detail/common.h"
