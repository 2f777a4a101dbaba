// <thrust/system/detail/adl/scan_by_key.h>
#pragma once

#include "../../../detail/common.h"
