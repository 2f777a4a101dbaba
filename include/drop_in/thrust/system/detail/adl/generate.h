// <thrust/system/detail/adl/generate.h>
#pragma once

#include "../../../detail/common.h"
