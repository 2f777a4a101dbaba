// <thrust/detail/event_error.h>
#pragma once

#include "../future.h"
