#pragma once

#include "../../impel/uninitialized_fill.h"
#include "detail/common.h"
