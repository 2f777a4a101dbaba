#pragma once

#include "../../../impel/memory/reference.h"
#include "common.h"
