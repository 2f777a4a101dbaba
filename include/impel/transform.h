#pragma once

#include "algorithm/transform.h"
