// <thrust/advance.h>
#pragma once

#include "../../impel/advance.h"
#include "detail/common.h"
