// <thrust/system/detail/adl/async/transform.h>
#pragma once

#include "../../../../async/transform.h"
