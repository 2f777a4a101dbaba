// <thrust/system/detail/sequential/copy_if.h>
#pragma once

#include "../../../detail/common.h"
