// <thrust/detail/config/exec_check_disable.h>
#pragma once

#include "../config.h"
