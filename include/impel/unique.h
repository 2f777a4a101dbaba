#pragma once

#include "algorithm/unique.h"
