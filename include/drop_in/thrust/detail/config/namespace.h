// <thrust/detail/config/namespace.h>
#pragma once

#include "../config.h"
