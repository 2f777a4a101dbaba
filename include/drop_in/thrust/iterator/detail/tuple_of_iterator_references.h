// <thrust/iterator/detail/tuple_of_iterator_references.h>
#pragma once

#include "../../../../impel/iterator/zip_iterator.h"
#include "../../detail/common.h"
