#pragma once

#include "algorithm/adjacent_difference.h"
