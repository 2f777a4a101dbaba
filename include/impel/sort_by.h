#pragma once

#include "algorithm/sort_by.h"
