// <thrust/system/detail/adl/async/copy.h>
#pragma once

#include "../../../../async/copy.h"
