// <thrust/iterator/zip_iterator.h>
#pragma once

#include "../../../impel/iterator/zip_iterator.h"
#include "../detail/libcudacxx.h"
