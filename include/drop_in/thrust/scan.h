// <thrust/scan.h>
#pragma once

#include "../../impel/scan.h"
#include "detail/common.h"
