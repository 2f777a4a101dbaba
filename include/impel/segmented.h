#pragma once

#include "algorithm/segmented.h"
