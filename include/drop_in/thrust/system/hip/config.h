// <thrust/system/hip/config.h>
#pragma once

#include "../../detail/config.h"
