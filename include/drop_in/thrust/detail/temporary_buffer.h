#pragma once

#include "../../../impel/memory/malloc.h"
#include "common.h"
