// <thrust/scatter.h>
#pragma once

#include "detail/common.h"

#include "../../impel/scatter.h"
