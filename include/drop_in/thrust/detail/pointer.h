// <thrust/detail/pointer.h>
#pragma once

#include "common.h"

#include "../../../impel/memory/pointer.h"
