#pragma once

#include "algorithm/shuffle.h"
