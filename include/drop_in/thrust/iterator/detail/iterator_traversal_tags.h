// <thrust/iterator/detail/iterator_traversal_tags.h>
#pragma once

#include "../../detail/common.h"
