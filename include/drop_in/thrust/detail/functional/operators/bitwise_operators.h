// <thrust/detail/functional/operators/bitwise_operators.h>
#pragma once

#include "../../../functional.h"
