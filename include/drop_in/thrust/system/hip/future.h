// <thrust/system/hip/future.h>
#pragma once

#include "../../future.h"
