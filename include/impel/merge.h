#pragma once

#include "algorithm/merge.h"
