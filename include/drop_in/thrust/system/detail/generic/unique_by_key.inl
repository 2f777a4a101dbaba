// <thrust/system/detail/generic/unique_by_key.inl>
#pragma once

#include "unique_by_key.h"
