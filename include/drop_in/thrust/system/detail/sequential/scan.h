// <thrust/system/detail/sequential/scan.h>
#pragma once

#include "../../../detail/common.h"
