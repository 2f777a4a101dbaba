// <thrust/partition.h>
#pragma once

#include "../../impel/partition.h"
#include "detail/common.h"
