#pragma once

#include "backend/common/memberwise.h"
#include "ranges/algorithms.h"
#include "ranges/views.h"
