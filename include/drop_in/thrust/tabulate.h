// <thrust/tabulate.h>
#pragma once

#include "detail/common.h"

#include "../../impel/tabulate.h"
