#pragma once

#include "../../impel/transform_scan.h"
#include "detail/common.h"
