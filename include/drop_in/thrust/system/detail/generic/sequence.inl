// <thrust/system/detail/generic/sequence.inl>
#pragma once

#include "sequence.h"
