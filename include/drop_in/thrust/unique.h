// <thrust/unique.h>
#pragma once

#include "../../impel/unique.h"
#include "detail/common.h"
