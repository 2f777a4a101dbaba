#pragma once

#include "algorithm/gather.h"
