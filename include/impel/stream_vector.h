#pragma once

#include "container/stream_vector.h"
