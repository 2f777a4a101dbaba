// hash and key_equal.
#pragma once

#include "backend/common/hash.h"
