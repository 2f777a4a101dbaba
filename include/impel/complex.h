#pragma once

#include "core/complex_functions.h"
