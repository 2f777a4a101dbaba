#pragma once

#include "../../impel/allocate_unique.h"
#include "detail/common.h"
