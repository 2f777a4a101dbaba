// <thrust/detail/temporary_buffer.h>
#pragma once

#include "common.h"

#include "../../../impel/memory/malloc.h"
