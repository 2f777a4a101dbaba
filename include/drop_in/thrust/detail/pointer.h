// <thrust/detail/pointer.h>
#pragma once

#include "../../../impel/memory/pointer.h"
#include "common.h"
