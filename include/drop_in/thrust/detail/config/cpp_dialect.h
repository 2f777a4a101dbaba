// <thrust/detail/config/cpp_dialect.h>
#pragma once

#include "../config.h"
