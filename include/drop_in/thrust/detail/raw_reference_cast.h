// <thrust/detail/raw_reference_cast.h>
#pragma once

#include "common.h"

#include "../../../impel/iterator/raw_cast.h"
