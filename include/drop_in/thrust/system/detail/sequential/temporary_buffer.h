// <thrust/system/detail/sequential/temporary_buffer.h>
#pragma once

#include "../../../detail/common.h"
