#pragma once

#include "memory/unique_ptr.h"
