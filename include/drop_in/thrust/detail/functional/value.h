// <thrust/detail/functional/value.h>
#pragma once

#include "../../functional.h"
