// <thrust/iterator/detail/iterator_adaptor_base.h>
#pragma once

#include "../../detail/common.h"

#include "../../../../impel/iterator/iterator_adaptor.h"
