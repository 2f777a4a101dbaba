// `any_policy`: a backend chosen at run time.
#pragma once

#include "execution_policy.h"
#include "run_time/any_policy.h"
