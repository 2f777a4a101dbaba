// <thrust/transform.h>
#pragma once

#include "detail/common.h"

#include "../../impel/transform.h"
