// The version of Thrust whose interface this folder gives. Names that it dropped remain.
#pragma once

#include "../../impel/version.h"

#define THRUST_VERSION 300000
#define THRUST_MAJOR_VERSION (THRUST_VERSION / 100000)
#define THRUST_MINOR_VERSION (THRUST_VERSION / 100 % 1000)
#define THRUST_SUBMINOR_VERSION (THRUST_VERSION % 100)
#define THRUST_PATCH_NUMBER 0
