#pragma once

#include "algorithm/for_each.h"
