// <thrust/scan.h>
#pragma once

#include "detail/common.h"

#include "../../impel/scan.h"
