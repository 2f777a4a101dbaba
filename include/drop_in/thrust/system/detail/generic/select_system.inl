// <thrust/system/detail/generic/select_system.inl>
#pragma once

#include "select_system.h"
