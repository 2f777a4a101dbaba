#pragma once

#include "memory/workspace.h"
