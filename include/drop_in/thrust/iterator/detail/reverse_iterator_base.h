// <thrust/iterator/detail/reverse_iterator_base.h>
#pragma once

#include "../../detail/common.h"
