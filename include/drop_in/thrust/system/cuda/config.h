// <thrust/system/cuda/config.h>
#pragma once

#include "../../detail/config.h"
