// <thrust/system/detail/sequential/replace.h>
#pragma once

#include "../../../detail/common.h"
