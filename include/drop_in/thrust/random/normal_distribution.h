// <thrust/random/normal_distribution.h>
#pragma once

#include "detail/erfcinv.h"
