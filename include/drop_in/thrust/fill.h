// <thrust/fill.h>
#pragma once

#include "../../impel/fill.h"
#include "detail/common.h"
