// <thrust/system/detail/generic/copy_if.inl>
#pragma once

#include "copy_if.h"
