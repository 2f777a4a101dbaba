#pragma once

#include "core/zip_function.h"
