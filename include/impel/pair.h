#pragma once

#include "core/pair.h"
