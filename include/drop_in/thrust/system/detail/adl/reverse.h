// <thrust/system/detail/adl/reverse.h>
#pragma once

#include "../../../detail/common.h"
