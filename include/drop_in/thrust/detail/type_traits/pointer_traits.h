#pragma once

#include "../../../../impel/memory/pointer_traits.h"
#include "../common.h"
