// <thrust/optional.h>
#pragma once

#include "../../impel/optional.h"
#include "detail/common.h"
