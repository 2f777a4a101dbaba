// <thrust/system/detail/adl/scan.h>
#pragma once

#include "../../../detail/common.h"
