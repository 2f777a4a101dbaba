// <thrust/detail/functional/operators/operator_adaptors.h>
#pragma once

#include "../../../functional.h"
