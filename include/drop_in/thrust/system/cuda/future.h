// <thrust/system/cuda/future.h>
#pragma once

#include "../../future.h"
