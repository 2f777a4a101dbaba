#pragma once

#include "algorithm/remove.h"
