// <thrust/memory.h>
#pragma once

#include "detail/common.h"

#include "../../impel/memory.h"
