// <thrust/replace.h>
#pragma once

#include "detail/common.h"

#include "../../impel/replace.h"
