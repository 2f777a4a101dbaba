// <thrust/iterator/detail/constant_iterator_base.h>
#pragma once

#include "../../detail/common.h"
