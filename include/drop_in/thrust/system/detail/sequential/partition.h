// <thrust/system/detail/sequential/partition.h>
#pragma once

#include "../../../detail/common.h"
