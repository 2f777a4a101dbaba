// <thrust/universal_vector.h>
#pragma once

#include "../../impel/universal_vector.h"
#include "detail/common.h"
