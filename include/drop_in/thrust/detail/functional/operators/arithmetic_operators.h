// <thrust/detail/functional/operators/arithmetic_operators.h>
#pragma once

#include "../../../functional.h"
