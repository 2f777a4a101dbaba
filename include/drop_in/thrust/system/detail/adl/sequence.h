// <thrust/system/detail/adl/sequence.h>
#pragma once

#include "../../../detail/common.h"
