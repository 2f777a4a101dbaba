// Every algorithm that Thrust has.
#pragma once

#include "dispatch/algorithms.h"
