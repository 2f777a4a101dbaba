// <thrust/detail/vector_base.h>
#pragma once

#include "common.h"

#include "../../../impel/container/vector_base.h"
