#pragma once

#include "algorithm/scan.h"
