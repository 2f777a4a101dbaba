#pragma once

#include "ranges/algorithms.h"
#include "ranges/views.h"
