#pragma once

#include "../../../../impel/tbb.h"
#include "../../detail/common.h"
