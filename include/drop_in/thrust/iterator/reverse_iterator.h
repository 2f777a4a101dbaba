#pragma once

#include "../../../impel/iterator/reverse_iterator.h"
#include "../detail/common.h"
