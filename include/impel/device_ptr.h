#pragma once

#include "memory/device_ptr.h"
