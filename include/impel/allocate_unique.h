#pragma once

#include "memory/allocate_unique.h"
