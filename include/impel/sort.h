#pragma once

#include "algorithm/sort.h"
