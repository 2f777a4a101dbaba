// <thrust/reverse.h>
#pragma once

#include "../../impel/reverse.h"
#include "detail/common.h"
