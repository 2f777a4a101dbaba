// <thrust/mr/new.h>
#pragma once

#include "../../../impel/memory/mr/new.h"
#include "../detail/common.h"
