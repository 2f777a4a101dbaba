#pragma once

#include "../../../../impel/omp.h"
#include "../../detail/common.h"
