#pragma once

#include "memory/per_device_resource.h"
