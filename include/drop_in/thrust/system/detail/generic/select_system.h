// <thrust/system/detail/generic/select_system.h>
#pragma once

#include "../../../detail/common.h"
