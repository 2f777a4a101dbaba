// <thrust/detail/execute_with_dependencies.h>
#pragma once

#include "../future.h"
