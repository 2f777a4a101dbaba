#pragma once

#include "algorithm/tabulate.h"
