// <thrust/copy.h>
#pragma once

#include "detail/common.h"

#include "../../impel/copy.h"
