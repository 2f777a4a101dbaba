// <thrust/iterator/detail/zip_iterator_base.h>
#pragma once

#include "../../detail/common.h"
