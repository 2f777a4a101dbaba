// <thrust/system/detail/generic/transform_scan.inl>
#pragma once

#include "transform_scan.h"
