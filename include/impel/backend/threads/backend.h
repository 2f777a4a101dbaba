// The threads backend: every primitive, over any fork-join scheduler.
#pragma once

#include "bulk.h"
#include "copy.h"
#include "find.h"
#include "merge.h"
#include "merge_sort.h"
#include "partition.h"
#include "radix_sort.h"
#include "reduce.h"
#include "reduce_by_key.h"
#include "scan.h"
#include "scan_by_key.h"
#include "search.h"
#include "select.h"
#include "set_operation.h"
