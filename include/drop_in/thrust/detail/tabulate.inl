// <thrust/detail/tabulate.inl>
#pragma once

#include "../tabulate.h"
