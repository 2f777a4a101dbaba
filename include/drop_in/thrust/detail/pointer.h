#pragma once

#include "../../../impel/memory/pointer.h"
#include "common.h"
