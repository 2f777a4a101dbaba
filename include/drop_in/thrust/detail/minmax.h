// <thrust/detail/minmax.h>
#pragma once

#include "common.h"
