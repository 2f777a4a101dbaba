// <thrust/iterator/detail/universal_categories.h>
#pragma once

#include "../../detail/common.h"
