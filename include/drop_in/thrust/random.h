// <thrust/random.h>
#pragma once

#include "detail/common.h"

#include "detail/hide_macros.h"

#include "../../impel/random.h"

#include "detail/restore_macros.h"

#include "random/detail/erfcinv.h"
