// <thrust/system/detail/generic/temporary_buffer.h>
#pragma once

#include "../../../detail/common.h"
