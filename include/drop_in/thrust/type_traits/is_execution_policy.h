#pragma once

#include "../detail/type_traits.h"
