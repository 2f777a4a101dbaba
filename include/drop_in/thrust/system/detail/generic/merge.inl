// <thrust/system/detail/generic/merge.inl>
#pragma once

#include "merge.h"
