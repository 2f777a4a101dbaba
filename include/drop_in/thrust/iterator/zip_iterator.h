// <thrust/iterator/zip_iterator.h>
#pragma once

#include "../detail/libcudacxx.h"

#include "../../../impel/iterator/zip_iterator.h"
