// <thrust/detail/cpp14_required.h>
#pragma once

#include "config.h"
