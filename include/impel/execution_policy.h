#pragma once

#include "backend/enabled.h"
#include "execution/systems.h"
