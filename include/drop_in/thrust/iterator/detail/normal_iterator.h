// <thrust/iterator/detail/normal_iterator.h>
#pragma once

#include "../../../../impel/iterator/normal_iterator.h"
#include "../../detail/common.h"
