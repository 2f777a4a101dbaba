// <thrust/detail/config/config.h>
#pragma once

#include "../config.h"
