#pragma once

#include "container/host_vector.h"
