#pragma once

#include "algorithm/transform_scan.h"
