// <thrust/transform_scan.h>
#pragma once

#include "detail/common.h"

#include "../../impel/transform_scan.h"
