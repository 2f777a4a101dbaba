// <thrust/system/detail/sequential/sequence.h>
#pragma once

#include "../../../detail/common.h"
