#pragma once

#include "core/config.h"
