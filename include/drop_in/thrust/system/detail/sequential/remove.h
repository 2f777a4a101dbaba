// <thrust/system/detail/sequential/remove.h>
#pragma once

#include "../../../detail/common.h"
