// <thrust/detail/config/deprecated.h>
#pragma once

#include "../config.h"
