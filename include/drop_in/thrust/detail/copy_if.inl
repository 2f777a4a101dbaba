// <thrust/detail/copy_if.inl>
#pragma once

#include "copy_if.h"
