// <thrust/iterator/detail/discard_iterator_base.h>
#pragma once

#include "../../detail/common.h"
