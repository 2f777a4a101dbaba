// <thrust/partition.h>
#pragma once

#include "detail/common.h"

#include "../../impel/partition.h"
