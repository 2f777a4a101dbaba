#pragma once

#include "algorithm/equal.h"
