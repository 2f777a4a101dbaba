// <thrust/system/detail/adl/fill.h>
#pragma once

#include "../../../detail/common.h"
