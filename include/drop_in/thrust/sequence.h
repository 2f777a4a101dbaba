// <thrust/sequence.h>
#pragma once

#include "../../impel/sequence.h"
#include "detail/common.h"
