// <thrust/detail/numeric_wrapper.h>
#pragma once

#include "common.h"
