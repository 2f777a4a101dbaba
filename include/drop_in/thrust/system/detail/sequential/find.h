// <thrust/system/detail/sequential/find.h>
#pragma once

#include "../../../detail/common.h"
