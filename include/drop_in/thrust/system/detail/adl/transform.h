// <thrust/system/detail/adl/transform.h>
#pragma once

#include "../../../detail/common.h"
