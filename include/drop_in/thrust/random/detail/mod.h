// <thrust/random/detail/mod.h>
#pragma once

#include "../../random.h"
