// <thrust/system/detail/generic/scan_by_key.inl>
#pragma once

#include "scan_by_key.h"
