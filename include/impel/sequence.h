#pragma once

#include "algorithm/sequence.h"
