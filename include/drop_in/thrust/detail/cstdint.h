// <thrust/detail/cstdint.h>
#pragma once

#include "common.h"
