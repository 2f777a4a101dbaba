// <thrust/system/detail/generic/scan.inl>
#pragma once

#include "scan.h"
