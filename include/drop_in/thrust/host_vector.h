// <thrust/host_vector.h>
#pragma once

#include "detail/common.h"

#include "../../impel/host_vector.h"
