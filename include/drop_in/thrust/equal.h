// <thrust/equal.h>
#pragma once

#include "detail/common.h"

#include "../../impel/equal.h"
