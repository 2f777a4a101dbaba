// <thrust/system/detail/adl/replace.h>
#pragma once

#include "../../../detail/common.h"
