// <thrust/iterator/detail/iterator_adaptor_base.h>
#pragma once

#include "../../../../impel/iterator/iterator_adaptor.h"
#include "../../detail/common.h"
