// <thrust/unique_ptr.h>
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/unique_ptr.h"

#include "detail/restore_macros.h"
