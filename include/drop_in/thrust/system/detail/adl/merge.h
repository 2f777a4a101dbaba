// <thrust/system/detail/adl/merge.h>
#pragma once

#include "../../../detail/common.h"
