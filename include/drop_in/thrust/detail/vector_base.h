// <thrust/detail/vector_base.h>
#pragma once

#include "../../../impel/container/vector_base.h"
#include "common.h"
