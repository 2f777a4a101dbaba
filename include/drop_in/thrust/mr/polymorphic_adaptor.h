// <thrust/mr/polymorphic_adaptor.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/memory/mr/polymorphic_adaptor.h"
