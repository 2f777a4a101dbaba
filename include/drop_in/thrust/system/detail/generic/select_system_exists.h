// <thrust/system/detail/generic/select_system_exists.h>
#pragma once

#include "../../../detail/common.h"
