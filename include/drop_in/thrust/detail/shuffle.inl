// <thrust/detail/shuffle.inl>
#pragma once

#include "../shuffle.h"
