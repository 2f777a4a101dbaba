// <thrust/system/detail/adl/mismatch.h>
#pragma once

#include "../../../detail/common.h"
