#pragma once

#include "algorithm/fill.h"
