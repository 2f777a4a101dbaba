// <thrust/system/detail/adl/copy_if.h>
#pragma once

#include "../../../detail/common.h"
