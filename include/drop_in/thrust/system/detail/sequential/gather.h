// <thrust/system/detail/sequential/gather.h>
#pragma once

#include "../../../detail/common.h"
