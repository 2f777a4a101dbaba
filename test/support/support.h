// Everything that a test usually needs.
#pragma once

#include "compare.h"
#include "data.h"
#include "functors.h"
#include "policy.h"
#include "vector.h"
