#pragma once

#include "iterator/advance.h"
