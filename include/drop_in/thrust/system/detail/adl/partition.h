// <thrust/system/detail/adl/partition.h>
#pragma once

#include "../../../detail/common.h"
