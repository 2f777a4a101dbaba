// <thrust/system/detail/sequential/tabulate.h>
#pragma once

#include "../../../detail/common.h"
