// <thrust/generate.h>
#pragma once

#include "../../impel/generate.h"
#include "detail/common.h"
