// group_reduce, distinct and scatter_reduce, with hash and key_equal.
#pragma once

#include "algorithm/group.h"
