// <thrust/system/detail/adl/gather.h>
#pragma once

#include "../../../detail/common.h"
