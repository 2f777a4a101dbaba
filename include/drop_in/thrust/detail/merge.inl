// <thrust/detail/merge.inl>
#pragma once

#include "../merge.h"
