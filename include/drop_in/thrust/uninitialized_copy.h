#pragma once

#include "../../impel/uninitialized_copy.h"
#include "detail/common.h"
