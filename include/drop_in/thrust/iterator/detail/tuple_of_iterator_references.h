// <thrust/iterator/detail/tuple_of_iterator_references.h>
#pragma once

#include "../../detail/common.h"

#include "../../../../impel/iterator/zip_iterator.h"
