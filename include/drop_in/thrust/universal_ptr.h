// <thrust/universal_ptr.h>
#pragma once

#include "detail/common.h"

#include "../../impel/universal_ptr.h"
