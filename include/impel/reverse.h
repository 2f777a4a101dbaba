#pragma once

#include "algorithm/reverse.h"
