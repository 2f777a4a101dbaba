// <thrust/tabulate.h>
#pragma once

#include "../../impel/tabulate.h"
#include "detail/common.h"
