#pragma once

#include "algorithm/scatter.h"
