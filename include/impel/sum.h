#pragma once

#include "algorithm/sum.h"
