#pragma once

#include "memory/device_malloc.h"
