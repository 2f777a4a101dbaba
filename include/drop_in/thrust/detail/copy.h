#pragma once

#include "../../../impel/copy.h"
#include "common.h"
