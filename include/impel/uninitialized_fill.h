#pragma once

#include "algorithm/uninitialized_fill.h"
