// `any_vector`: a vector that lives where an `any_policy` runs.
#pragma once

#include "any_policy.h"
#include "run_time/any_vector.h"
