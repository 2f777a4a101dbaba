// <thrust/iterator/detail/minimum_category.h>
#pragma once

#include "../../detail/common.h"
