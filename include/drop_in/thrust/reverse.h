// <thrust/reverse.h>
#pragma once

#include "detail/common.h"

#include "../../impel/reverse.h"
