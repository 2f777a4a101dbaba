// <thrust/sort.h>
#pragma once

#include "detail/common.h"

#include "../../impel/sort.h"
