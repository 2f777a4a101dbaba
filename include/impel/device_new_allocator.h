#pragma once

#include "memory/device_new.h"
