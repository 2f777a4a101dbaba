// <thrust/universal_ptr.h>
#pragma once

#include "../../impel/universal_ptr.h"
#include "detail/common.h"
