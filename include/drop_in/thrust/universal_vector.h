// <thrust/universal_vector.h>
#pragma once

#include "detail/common.h"

#include "../../impel/universal_vector.h"
