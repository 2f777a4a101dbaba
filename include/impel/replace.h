#pragma once

#include "algorithm/replace.h"
