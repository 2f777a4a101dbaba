// <thrust/system/detail/adl/temporary_buffer.h>
#pragma once

#include "../../../detail/common.h"
