// <thrust/transform.h>
#pragma once

#include "../../impel/transform.h"
#include "detail/common.h"
