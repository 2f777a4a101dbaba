// <thrust/pair.h>
#pragma once

#include "../../impel/pair.h"
#include "detail/common.h"
