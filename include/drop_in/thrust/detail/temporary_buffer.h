// <thrust/detail/temporary_buffer.h>
#pragma once

#include "../../../impel/memory/malloc.h"
#include "common.h"
