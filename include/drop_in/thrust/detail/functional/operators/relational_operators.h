// <thrust/detail/functional/operators/relational_operators.h>
#pragma once

#include "../../../functional.h"
