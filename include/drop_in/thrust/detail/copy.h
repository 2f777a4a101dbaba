// <thrust/detail/copy.h>
#pragma once

#include "common.h"

#include "../../../impel/copy.h"
