// The generic shuffles, with the overloads of the backends that have faster ones.
#pragma once

#include "cpu/serial/shuffle.h"
