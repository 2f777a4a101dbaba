// <thrust/detail/config/cpp_compatibility.h>
#pragma once

#include "../config.h"
