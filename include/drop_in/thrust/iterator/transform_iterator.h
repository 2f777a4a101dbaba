#pragma once

#include "../../../impel/iterator/transform_iterator.h"
#include "../detail/common.h"
