// <thrust/system/detail/sequential/logical.h>
#pragma once

#include "../../../detail/common.h"
