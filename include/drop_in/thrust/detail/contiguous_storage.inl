// <thrust/detail/contiguous_storage.inl>
#pragma once

#include "contiguous_storage.h"
