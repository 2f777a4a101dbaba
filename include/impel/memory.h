#pragma once

#include "memory/malloc.h"
#include "memory/pointer.h"
#include "memory/system_memory.h"
