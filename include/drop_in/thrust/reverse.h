#pragma once

#include "../../impel/reverse.h"
#include "detail/common.h"
