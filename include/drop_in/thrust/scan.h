#pragma once

#include "../../impel/scan.h"
#include "detail/common.h"
