// <thrust/detail/functional/operators/compound_assignment_operators.h>
#pragma once

#include "../../../functional.h"
