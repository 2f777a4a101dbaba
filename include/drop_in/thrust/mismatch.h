// <thrust/mismatch.h>
#pragma once

#include "detail/common.h"

#include "../../impel/mismatch.h"
