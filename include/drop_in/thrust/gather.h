// <thrust/gather.h>
#pragma once

#include "detail/common.h"

#include "../../impel/gather.h"
