// <thrust/system/detail/sequential/merge.h>
#pragma once

#include "../../../detail/common.h"
