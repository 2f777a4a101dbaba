// <thrust/detail/remove.inl>
#pragma once

#include "../remove.h"
