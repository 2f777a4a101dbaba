#pragma once

#include "algorithm/set_operations.h"
