// <thrust/detail/transform_scan.inl>
#pragma once

#include "../transform_scan.h"
