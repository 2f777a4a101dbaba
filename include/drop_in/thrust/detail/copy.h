// <thrust/detail/copy.h>
#pragma once

#include "../../../impel/copy.h"
#include "common.h"
