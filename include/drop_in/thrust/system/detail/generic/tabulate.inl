// <thrust/system/detail/generic/tabulate.inl>
#pragma once

#include "tabulate.h"
