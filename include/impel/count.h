#pragma once

#include "algorithm/count.h"
