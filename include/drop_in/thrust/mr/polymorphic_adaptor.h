// <thrust/mr/polymorphic_adaptor.h>
#pragma once

#include "../../../impel/memory/mr/polymorphic_adaptor.h"
#include "../detail/common.h"
