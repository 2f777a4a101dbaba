// <thrust/detail/scan.inl>
#pragma once

#include "../scan.h"
