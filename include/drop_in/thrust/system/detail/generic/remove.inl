// <thrust/system/detail/generic/remove.inl>
#pragma once

#include "remove.h"
