// join_count, join, semi_join and anti_join, with hash and key_equal.
#pragma once

#include "algorithm/join.h"
