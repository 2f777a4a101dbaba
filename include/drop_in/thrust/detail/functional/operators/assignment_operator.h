// <thrust/detail/functional/operators/assignment_operator.h>
#pragma once

#include "../../../functional.h"
