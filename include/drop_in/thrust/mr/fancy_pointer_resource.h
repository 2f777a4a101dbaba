// <thrust/mr/fancy_pointer_resource.h>
#pragma once

#include "../../../impel/memory/mr/fancy_pointer_resource.h"
#include "../detail/common.h"
