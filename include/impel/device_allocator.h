#pragma once

#include "memory/device_allocator.h"
