#pragma once

#include "core/optional.h"
