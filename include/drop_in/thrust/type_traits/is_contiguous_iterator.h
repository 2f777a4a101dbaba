#pragma once

#include "../../../impel/iterator/raw_cast.h"
#include "../detail/config.h"
