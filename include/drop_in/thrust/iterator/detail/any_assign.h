// <thrust/iterator/detail/any_assign.h>
#pragma once

#include "../../detail/common.h"
