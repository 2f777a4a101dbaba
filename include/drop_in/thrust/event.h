// <thrust/event.h>
#pragma once

#include "future.h"
