// <thrust/system/detail/sequential/unique.h>
#pragma once

#include "../../../detail/common.h"
