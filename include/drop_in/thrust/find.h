// <thrust/find.h>
#pragma once

#include "detail/common.h"

#include "../../impel/find.h"
