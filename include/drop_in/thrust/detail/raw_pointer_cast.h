// <thrust/detail/raw_pointer_cast.h>
#pragma once

#include "../../../impel/iterator/raw_cast.h"
#include "common.h"
