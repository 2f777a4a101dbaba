#pragma once

#include "../../future.h"
