#pragma once

#include "algorithm/mismatch.h"
