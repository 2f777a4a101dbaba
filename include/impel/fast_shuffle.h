#pragma once

#include "algorithm/fast_shuffle.h"
