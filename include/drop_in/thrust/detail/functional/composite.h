// <thrust/detail/functional/composite.h>
#pragma once

#include "../../functional.h"
