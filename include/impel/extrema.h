#pragma once

#include "algorithm/extrema.h"
#include "core/functional.h"
