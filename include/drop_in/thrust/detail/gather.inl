// <thrust/detail/gather.inl>
#pragma once

#include "../gather.h"
