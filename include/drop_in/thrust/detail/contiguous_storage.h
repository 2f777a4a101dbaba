// <thrust/detail/contiguous_storage.h>
#pragma once

#include "common.h"
