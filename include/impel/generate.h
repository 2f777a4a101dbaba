#pragma once

#include "algorithm/generate.h"
