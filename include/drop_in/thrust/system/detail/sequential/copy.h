// <thrust/system/detail/sequential/copy.h>
#pragma once

#include "../../../detail/common.h"
