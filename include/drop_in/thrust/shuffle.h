// <thrust/shuffle.h>
#pragma once

#include "detail/common.h"

#include "../../impel/shuffle.h"
