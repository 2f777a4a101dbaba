// <thrust/detail/partition.inl>
#pragma once

#include "../partition.h"
