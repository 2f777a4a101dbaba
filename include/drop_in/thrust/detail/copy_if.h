// <thrust/detail/copy_if.h>
#pragma once

#include "common.h"
