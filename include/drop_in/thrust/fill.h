// <thrust/fill.h>
#pragma once

#include "detail/common.h"

#include "../../impel/fill.h"
