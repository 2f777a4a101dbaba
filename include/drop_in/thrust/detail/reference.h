// <thrust/detail/reference.h>
#pragma once

#include "../../../impel/memory/reference.h"
#include "common.h"
