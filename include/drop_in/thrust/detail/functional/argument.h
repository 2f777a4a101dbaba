// <thrust/detail/functional/argument.h>
#pragma once

#include "../../functional.h"
