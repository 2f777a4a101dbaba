// <thrust/detail/internal_functional.h>
#pragma once

#include "common.h"
