#pragma once

#include "core/functional.h"
#include "core/placeholders.h"
