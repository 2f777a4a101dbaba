// <thrust/copy.h>
#pragma once

#include "../../impel/copy.h"
#include "detail/common.h"
