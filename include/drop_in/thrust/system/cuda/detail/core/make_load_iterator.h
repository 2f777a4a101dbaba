#pragma once

#include "load_iterator.h"
