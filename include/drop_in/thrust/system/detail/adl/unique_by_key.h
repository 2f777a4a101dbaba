// <thrust/system/detail/adl/unique_by_key.h>
#pragma once

#include "../../../detail/common.h"
