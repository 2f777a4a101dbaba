// <thrust/logical.h>
#pragma once

#include "../../impel/logical.h"
#include "detail/common.h"
