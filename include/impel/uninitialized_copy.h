#pragma once

#include "algorithm/copy.h"
