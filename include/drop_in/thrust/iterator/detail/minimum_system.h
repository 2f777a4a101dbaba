// <thrust/iterator/detail/minimum_system.h>
#pragma once

#include "../../detail/common.h"
