#pragma once

#include "core/limits.h"
