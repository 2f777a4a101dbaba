#pragma once

#include "algorithm/transform_reduce.h"
