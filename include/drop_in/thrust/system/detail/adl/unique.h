// <thrust/system/detail/adl/unique.h>
#pragma once

#include "../../../detail/common.h"
