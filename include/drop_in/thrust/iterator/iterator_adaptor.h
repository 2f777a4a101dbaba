#pragma once

#include "../../../impel/iterator/iterator_adaptor.h"
#include "../detail/common.h"
