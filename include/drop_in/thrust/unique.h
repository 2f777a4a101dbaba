// <thrust/unique.h>
#pragma once

#include "detail/common.h"

#include "../../impel/unique.h"
