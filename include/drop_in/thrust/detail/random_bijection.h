// <thrust/detail/random_bijection.h>
#pragma once

#include "common.h"
