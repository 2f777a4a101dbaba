// <thrust/system/detail/adl/remove.h>
#pragma once

#include "../../../detail/common.h"
