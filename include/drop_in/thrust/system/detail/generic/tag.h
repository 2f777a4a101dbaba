// <thrust/system/detail/generic/tag.h>
#pragma once

#include "../../../detail/common.h"
