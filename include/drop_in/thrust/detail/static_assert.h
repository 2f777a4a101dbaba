// <thrust/detail/static_assert.h>
#pragma once

#include "config.h"
