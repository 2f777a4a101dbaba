// <thrust/random/detail/erfcinv.h>
#pragma once

#include "../../random.h"
