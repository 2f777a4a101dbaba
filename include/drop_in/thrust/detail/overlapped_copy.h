// <thrust/detail/overlapped_copy.h>
#pragma once

#include "common.h"
