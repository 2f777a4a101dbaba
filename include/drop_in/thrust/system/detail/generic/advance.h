// <thrust/system/detail/generic/advance.h>
#pragma once

#include "../../../detail/common.h"
