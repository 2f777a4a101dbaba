// <thrust/async/transform.h>
#pragma once

#include "../future.h"
