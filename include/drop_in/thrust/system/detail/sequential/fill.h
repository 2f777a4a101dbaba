// <thrust/system/detail/sequential/fill.h>
#pragma once

#include "../../../detail/common.h"
