// <thrust/detail/sequence.inl>
#pragma once

#include "../sequence.h"
