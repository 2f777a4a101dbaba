#pragma once

#include "algorithm/binary_search.h"
