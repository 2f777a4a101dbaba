// <thrust/iterator/detail/normal_iterator.h>
#pragma once

#include "../../detail/common.h"

#include "../../../../impel/iterator/normal_iterator.h"
