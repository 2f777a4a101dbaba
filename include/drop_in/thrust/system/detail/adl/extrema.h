// <thrust/system/detail/adl/extrema.h>
#pragma once

#include "../../../detail/common.h"
