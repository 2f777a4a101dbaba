// <thrust/detail/swap.h>
#pragma once

#include "common.h"
