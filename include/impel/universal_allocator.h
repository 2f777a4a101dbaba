#pragma once

#include "memory/system_memory.h"
