#pragma once

#include "algorithm/partition.h"
