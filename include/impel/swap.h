#pragma once

#include "algorithm/swap_ranges.h"
#include "core/swap.h"
