// <thrust/system/detail/sequential/scan_by_key.h>
#pragma once

#include "../../../detail/common.h"
