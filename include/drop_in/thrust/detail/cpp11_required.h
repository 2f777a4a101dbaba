// <thrust/detail/cpp11_required.h>
#pragma once

#include "config.h"
