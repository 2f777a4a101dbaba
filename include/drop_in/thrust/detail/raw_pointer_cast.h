#pragma once

#include "../../../impel/iterator/raw_cast.h"
#include "common.h"
