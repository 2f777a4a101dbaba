// <thrust/detail/functional/placeholder.h>
#pragma once

#include "../../functional.h"
