// <thrust/detail/get_iterator_value.h>
#pragma once

#include "common.h"
