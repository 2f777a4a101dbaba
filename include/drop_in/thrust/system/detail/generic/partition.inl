// <thrust/system/detail/generic/partition.inl>
#pragma once

#include "partition.h"
