// <thrust/detail/config/compiler.h>
#pragma once

#include "../config.h"
