// <thrust/extrema.h>
#pragma once

#include "detail/common.h"

#include "../../impel/extrema.h"
