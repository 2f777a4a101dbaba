#pragma once

#include "core/tuple.h"
