#pragma once

#include "container/system_vectors.h"
