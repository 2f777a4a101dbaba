// <thrust/system/detail/adl/logical.h>
#pragma once

#include "../../../detail/common.h"
