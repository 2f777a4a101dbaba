// <thrust/system/hip/detail/general/temp_storage.h>
#pragma once

#include "../../execution_policy.h"
