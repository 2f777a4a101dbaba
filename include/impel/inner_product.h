#pragma once

#include "algorithm/reduce.h"
