// <thrust/mr/fancy_pointer_resource.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/memory/mr/fancy_pointer_resource.h"
