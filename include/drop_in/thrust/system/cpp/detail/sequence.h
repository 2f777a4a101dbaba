// <thrust/system/cpp/detail/sequence.h>
#pragma once

#include "../execution_policy.h"
