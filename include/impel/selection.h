// argsort, top_k, nth_element, partial_sort, histogram and run_length_encode.
#pragma once

#include "algorithm/argsort.h"
#include "algorithm/histogram.h"
#include "algorithm/partial_sort.h"
#include "algorithm/run_length_encode.h"
#include "algorithm/top_k.h"
