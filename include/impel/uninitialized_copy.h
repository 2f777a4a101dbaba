#pragma once

#include "algorithm/uninitialized_copy.h"
