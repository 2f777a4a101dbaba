#pragma once

#include "memory/scratch_pool.h"
