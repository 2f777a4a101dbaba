// The standard library's algorithms that Thrust lacks.
#pragma once

#include "algorithm/comparisons.h"
#include "algorithm/inplace_merge.h"
#include "algorithm/move.h"
#include "algorithm/search.h"
