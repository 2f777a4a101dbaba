// <thrust/gather.h>
#pragma once

#include "../../impel/gather.h"
#include "detail/common.h"
