// <thrust/remove.h>
#pragma once

#include "detail/common.h"

#include "../../impel/remove.h"
