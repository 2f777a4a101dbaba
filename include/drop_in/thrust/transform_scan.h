// <thrust/transform_scan.h>
#pragma once

#include "../../impel/transform_scan.h"
#include "detail/common.h"
