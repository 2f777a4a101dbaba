// Algorithms over data that is spread across MPI ranks. No other header needs MPI.
#pragma once

#include "mpi/policy.h"
