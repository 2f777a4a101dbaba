// <thrust/system/detail/sequential/unique_by_key.h>
#pragma once

#include "../../../detail/common.h"
