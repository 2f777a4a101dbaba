// <thrust/detail/count.h>
#pragma once

#include "common.h"
