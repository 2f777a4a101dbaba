// <thrust/sort.h>
#pragma once

#include "../../impel/sort.h"
#include "detail/common.h"
