// <thrust/async/scan.h>
#pragma once

#include "../future.h"
