// <thrust/detail/functional/actor.h>
#pragma once

#include "../../functional.h"
