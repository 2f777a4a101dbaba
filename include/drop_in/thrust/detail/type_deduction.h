// <thrust/detail/type_deduction.h>
#pragma once

#include "config.h"
