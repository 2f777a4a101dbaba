// The threads backend: every primitive, over any fork-join scheduler.
#pragma once

#include "threads/bulk.h"
#include "threads/copy.h"
#include "threads/find.h"
#include "threads/merge.h"
#include "threads/merge_sort.h"
#include "threads/partition.h"
#include "threads/radix_sort.h"
#include "threads/reduce.h"
#include "threads/reduce_by_key.h"
#include "threads/scan.h"
#include "threads/scan_by_key.h"
#include "threads/search.h"
#include "threads/select.h"
#include "threads/set_operation.h"
