// <thrust/detail/tuple_transform.h>
#pragma once

#include "common.h"
