// <thrust/shuffle.h>
#pragma once

#include "../../impel/shuffle.h"
#include "detail/common.h"
