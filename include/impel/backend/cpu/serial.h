// The serial backend: every primitive, in the calling thread.
#pragma once

#include "serial/elementwise.h"
#include "serial/merge.h"
#include "serial/partition.h"
#include "serial/reduce.h"
#include "serial/reduce_by_key.h"
#include "serial/scan.h"
#include "serial/search.h"
#include "serial/select.h"
#include "serial/set_operation.h"
#include "sort/radix_sort.h"
#include "sort/sample_sort.h"
