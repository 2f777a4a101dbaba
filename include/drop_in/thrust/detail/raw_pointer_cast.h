// <thrust/detail/raw_pointer_cast.h>
#pragma once

#include "common.h"

#include "../../../impel/iterator/raw_cast.h"
