// <thrust/merge.h>
#pragma once

#include "../../impel/merge.h"
#include "detail/common.h"
