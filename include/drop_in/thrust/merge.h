// <thrust/merge.h>
#pragma once

#include "detail/common.h"

#include "../../impel/merge.h"
