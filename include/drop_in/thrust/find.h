// <thrust/find.h>
#pragma once

#include "../../impel/find.h"
#include "detail/common.h"
