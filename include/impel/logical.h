#pragma once

#include "algorithm/logical.h"
