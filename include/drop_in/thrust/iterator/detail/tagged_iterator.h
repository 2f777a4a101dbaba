// <thrust/iterator/detail/tagged_iterator.h>
#pragma once

#include "../../detail/common.h"
