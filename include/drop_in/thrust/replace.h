// <thrust/replace.h>
#pragma once

#include "../../impel/replace.h"
#include "detail/common.h"
