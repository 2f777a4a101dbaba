// <thrust/mismatch.h>
#pragma once

#include "../../impel/mismatch.h"
#include "detail/common.h"
