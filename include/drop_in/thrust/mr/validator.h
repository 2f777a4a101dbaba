// <thrust/mr/validator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/memory/mr/memory_resource.h"
