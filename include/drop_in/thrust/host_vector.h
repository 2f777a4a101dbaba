// <thrust/host_vector.h>
#pragma once

#include "../../impel/host_vector.h"
#include "detail/common.h"
