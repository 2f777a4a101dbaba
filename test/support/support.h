// Everything that a test usually needs. The build precompiles this header.
#pragma once

#include "compare.h"
#include "data.h"
#include "policy.h"
#include "vector.h"
