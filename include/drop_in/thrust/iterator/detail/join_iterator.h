// <thrust/iterator/detail/join_iterator.h>
#pragma once

#include "../../detail/common.h"
