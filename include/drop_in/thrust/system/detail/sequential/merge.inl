// <thrust/system/detail/sequential/merge.inl>
#pragma once

#include "merge.h"
