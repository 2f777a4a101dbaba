// <thrust/optional.h>
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/optional.h"

#include "detail/restore_macros.h"
