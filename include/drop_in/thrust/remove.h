// <thrust/remove.h>
#pragma once

#include "../../impel/remove.h"
#include "detail/common.h"
