// <thrust/system/detail/adl/find.h>
#pragma once

#include "../../../detail/common.h"
