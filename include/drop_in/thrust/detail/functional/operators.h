// <thrust/detail/functional/operators.h>
#pragma once

#include "../../functional.h"
