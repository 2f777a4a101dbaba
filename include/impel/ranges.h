#pragma once

#include "backend/common/memberwise.h"
#include "ranges/algorithms.h"
#include "ranges/filter.h"
#include "ranges/views.h"
