// <thrust/detail/raw_reference_cast.h>
#pragma once

#include "../../../impel/iterator/raw_cast.h"
#include "common.h"
