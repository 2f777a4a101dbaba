// <thrust/system/tbb/detail/scan.inl>
#pragma once

#include "scan.h"
