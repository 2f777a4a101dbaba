// <thrust/sequence.h>
#pragma once

#include "detail/common.h"

#include "../../impel/sequence.h"
