// <thrust/async/copy.h>
#pragma once

#include "../future.h"
