// <thrust/generate.h>
#pragma once

#include "detail/common.h"

#include "../../impel/generate.h"
