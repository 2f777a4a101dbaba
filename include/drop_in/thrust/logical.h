// <thrust/logical.h>
#pragma once

#include "detail/common.h"

#include "../../impel/logical.h"
