// <thrust/system/detail/generic/replace.inl>
#pragma once

#include "replace.h"
