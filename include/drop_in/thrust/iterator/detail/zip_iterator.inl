// <thrust/iterator/detail/zip_iterator.inl>
#pragma once

#include "../zip_iterator.h"
