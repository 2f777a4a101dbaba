// <thrust/extrema.h>
#pragma once

#include "../../impel/extrema.h"
#include "detail/common.h"
