#pragma once

#include "container/device_vector.h"
