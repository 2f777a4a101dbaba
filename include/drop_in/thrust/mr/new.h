// <thrust/mr/new.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/memory/mr/new.h"
