// <thrust/detail/select_system.h>
#pragma once

#include "common.h"
