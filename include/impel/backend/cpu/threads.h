// The threads backend: every primitive, over any fork-join scheduler.
#pragma once

#include "threads/by_key.h"
#include "threads/elementwise.h"
#include "threads/merge.h"
#include "threads/radix_sort.h"
#include "threads/reduce.h"
#include "threads/sample_sort.h"
#include "threads/scan.h"
#include "threads/select.h"
#include "threads/set_operation.h"
#include "threads/shuffle.h"
