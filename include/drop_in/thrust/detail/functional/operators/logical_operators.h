// <thrust/detail/functional/operators/logical_operators.h>
#pragma once

#include "../../../functional.h"
