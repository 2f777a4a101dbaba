// <thrust/memory.h>
#pragma once

#include "../../impel/memory.h"
#include "detail/common.h"
