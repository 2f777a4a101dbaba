// <thrust/detail/malloc_and_free.h>
#pragma once

#include "../../../impel/memory/malloc.h"
#include "common.h"
