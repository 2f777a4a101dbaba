// <thrust/system/detail/adl/copy.h>
#pragma once

#include "../../../detail/common.h"
