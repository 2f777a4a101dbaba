// <thrust/system/detail/adl/tabulate.h>
#pragma once

#include "../../../detail/common.h"
