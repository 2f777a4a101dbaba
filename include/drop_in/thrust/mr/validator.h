// <thrust/mr/validator.h>
#pragma once

#include "../../../impel/memory/mr/memory_resource.h"
#include "../detail/common.h"
