#pragma once

#include "algorithm/find.h"
