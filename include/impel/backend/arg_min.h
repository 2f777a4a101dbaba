// The generic arg min, with the overloads of the backends that have a faster one.
#pragma once

#include "cpu/serial/arg_min.h"
