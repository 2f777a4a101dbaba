// Futures, and the asynchronous form of every algorithm, on iterators and on ranges.
#pragma once

#include "async/algorithms.h"
#include "async/open_range.h"
#include "ranges.h"
