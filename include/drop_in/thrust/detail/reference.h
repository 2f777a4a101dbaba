// <thrust/detail/reference.h>
#pragma once

#include "common.h"

#include "../../../impel/memory/reference.h"
