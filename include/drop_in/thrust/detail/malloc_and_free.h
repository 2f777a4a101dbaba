// <thrust/detail/malloc_and_free.h>
#pragma once

#include "common.h"

#include "../../../impel/memory/malloc.h"
