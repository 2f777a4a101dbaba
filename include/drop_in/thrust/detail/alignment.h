// <thrust/detail/alignment.h>
#pragma once

#include "common.h"
