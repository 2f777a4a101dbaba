// <thrust/system/detail/sequential/copy.inl>
#pragma once

#include "copy.h"
