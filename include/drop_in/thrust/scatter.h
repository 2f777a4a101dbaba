// <thrust/scatter.h>
#pragma once

#include "../../impel/scatter.h"
#include "detail/common.h"
