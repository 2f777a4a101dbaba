// <thrust/iterator/detail/retag.h>
#pragma once

#include "../../detail/common.h"
