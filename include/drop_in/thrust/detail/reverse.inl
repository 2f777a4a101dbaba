// <thrust/detail/reverse.inl>
#pragma once

#include "../reverse.h"
